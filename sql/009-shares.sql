ALTER TABLE outbox
	-- What the quota charges the letter to; src/mail/out/shares.h has the rules. Either may be
	-- absent, and a charge outlives a deleted game.
	ADD COLUMN game_id bigint,
	ADD COLUMN caused_by bigint,
	ADD COLUMN need text NOT NULL DEFAULT 'extra',
	-- It went out on its reader's allowance, and is charged to nobody's share.
	ADD COLUMN was_owed boolean NOT NULL DEFAULT false,
	-- It waits for its share of the quota, or for a later letter to take it along.
	ADD COLUMN is_held boolean NOT NULL DEFAULT false,
	-- src/base/letter_merging.h has the meaning.
	ADD COLUMN merge_key text,
	ADD COLUMN was_merged boolean NOT NULL DEFAULT false;

UPDATE outbox SET need = CASE kind WHEN 'answer' THEN 'receipt' ELSE kind END,
	game_id = (SELECT game_id FROM member WHERE member.id = member_id)
WHERE outcome IS NULL AND kind IN ('turn', 'answer', 'invitation');

-- The person whose talk first made the digest due.
ALTER TABLE member ADD COLUMN digest_caused_by bigint;

-- Who seems to have sent a message, as inbox_source in src/store/inbox.h finds it.
ALTER TABLE inbox ADD COLUMN source bigint NOT NULL DEFAULT 0;
CREATE INDEX inbox_waiting_by_source ON inbox (source) WHERE outcome IS NULL;
