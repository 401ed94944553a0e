-- Each lane of the inbox has a judge of its own; src/store/inbox.h explains them.
ALTER TABLE inbox ADD COLUMN lane smallint NOT NULL DEFAULT 0,
	-- In the lane for members' large mail: the games whose later mail must wait for this.
	ADD COLUMN games bigint[];
DROP INDEX inbox_waiting;
CREATE INDEX inbox_waiting ON inbox (lane, arrived_at, id) WHERE outcome IS NULL;
CREATE INDEX alias_address ON alias (address);

-- How far each folder of a polled mailbox has been read.
CREATE TABLE mailbox_folder (
	address text NOT NULL REFERENCES mailbox,
	purpose text NOT NULL CHECK (purpose IN ('inbox', 'junk', 'replies', 'sent', 'trash')),
	-- The server, login and folder that the UIDs belong to.
	place text NOT NULL,
	uid_validity bigint NOT NULL,
	last_uid bigint NOT NULL,
	-- Up to here the UIDs do not say what has been read, and only what came after `since` is new.
	renumbered_through bigint NOT NULL,
	since timestamptz NOT NULL,
	PRIMARY KEY (address, purpose)
);
INSERT INTO mailbox_folder
	SELECT address, 'inbox', place, uid_validity, last_uid, renumbered_through,
		greatest(date_trunc('second', noted_at), read_until - interval '24 hours')
	FROM mailbox WHERE place IS NOT NULL;
ALTER TABLE mailbox DROP place, DROP uid_validity, DROP last_uid, DROP renumbered_through;

-- Messages that a poll has passed, and that are yet to be fetched or filed.
CREATE TABLE mailbox_message (
	address text NOT NULL REFERENCES mailbox,
	place text NOT NULL,
	uid_validity bigint NOT NULL,
	uid bigint NOT NULL,
	-- NULL until it is fetched. It is filed once this row of the inbox is judged, or pruned.
	inbox_id bigint,
	due_at timestamptz NOT NULL,
	PRIMARY KEY (address, place, uid_validity, uid)
);
