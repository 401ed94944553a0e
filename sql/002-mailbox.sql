-- When the server first turned this letter away, in a way that may be its recipient's doing.
ALTER TABLE outbox ADD COLUMN refused_since timestamptz;

-- How far each polled mailbox has been read.
CREATE TABLE mailbox (
	-- The user, host and folder.
	name text PRIMARY KEY,
	-- Mail that arrived before this time is not ours to read.
	noted_at timestamptz NOT NULL DEFAULT service_now(),
	uid_validity bigint NOT NULL,
	last_uid bigint NOT NULL,
	-- After the server has renumbered its mail: messages through this UID may have been read.
	renumbered_through bigint NOT NULL DEFAULT 0,
	-- Of those, the ones that arrived before this time have been.
	read_until timestamptz NOT NULL
);
