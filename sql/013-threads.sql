-- The conversation in whose mail thread the event is sent: a post, or a vote that is told among
-- posts. Any other event is news, which told_through keeps track of; so is all talk stored earlier.
ALTER TABLE event ADD COLUMN thread text;
CREATE INDEX event_threads ON event (game_id, thread, number);

ALTER TABLE member
	-- JSON: how far each conversation has been mailed, as src/table/core/waiting_talk.h has it.
	ADD COLUMN threads text,
	-- When the scheduler must next look at those.
	ADD COLUMN talk_due_at timestamptz;

-- How talk reaches the person: as each game has it set, each post at once, in digests, or not at all.
ALTER TABLE person ADD COLUMN delivery text NOT NULL DEFAULT 'as-set'
	CHECK (delivery IN ('as-set', 'each', 'digest', 'page'));
