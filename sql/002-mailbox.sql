-- When the server first turned this letter away, in a way that may be its recipient's doing.
ALTER TABLE outbox ADD COLUMN refused_since timestamptz;

-- How far each polled mailbox has been read.
CREATE TABLE mailbox (
	address text PRIMARY KEY,
	-- Mail that arrived before this time is not ours to read.
	noted_at timestamptz NOT NULL DEFAULT service_now(),
	-- When the last whole poll began.
	read_until timestamptz NOT NULL DEFAULT service_now(),
	-- The server, login and folder that the UIDs belong to; NULL until we have seen it.
	place text,
	uid_validity bigint NOT NULL DEFAULT 0,
	last_uid bigint NOT NULL DEFAULT 0,
	-- Up to here the UIDs do not say what has been read, and the times above must.
	renumbered_through bigint NOT NULL DEFAULT 0
);
