-- Each kind of event is found without passing over the others; see src/store/games/heard_sql.h.
CREATE INDEX event_news ON event (game_id, phase_id, number) WHERE conversation IS NULL;
CREATE INDEX event_talk ON event (game_id, phase_id, number) WHERE conversation IS NOT NULL;
CREATE INDEX event_votes ON event (game_id, thread, number)
	WHERE conversation IS NULL AND thread IS NOT NULL;
CREATE INDEX event_speaker ON event (speaker_id, conversation, number) WHERE speaker_id IS NOT NULL;

-- A post's place, from 1, among those of its conversation that have its audience. With it the
-- posts that a reader has heard are counted without being read.
ALTER TABLE event ADD COLUMN place integer;
UPDATE event SET place = counted.place FROM (
	SELECT game_id, number,
		row_number() OVER (PARTITION BY game_id, conversation, audience ORDER BY number) AS place
	FROM event WHERE conversation IS NOT NULL) AS counted
	WHERE (event.game_id, event.number) = (counted.game_id, counted.number);

CREATE FUNCTION place_post() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
	NEW.place = 1 + coalesce((SELECT place FROM event
		WHERE game_id = NEW.game_id AND conversation = NEW.conversation
		AND audience BETWEEN NEW.audience AND NEW.audience
		ORDER BY audience DESC, number DESC LIMIT 1), 0);
	RETURN NEW;
END $$;
CREATE TRIGGER place_post BEFORE INSERT ON event
	FOR EACH ROW WHEN (NEW.conversation IS NOT NULL) EXECUTE FUNCTION place_post();

-- The last event of a conversation that a member has seen on its page.
CREATE TABLE read_mark (
	member_id integer NOT NULL REFERENCES member ON DELETE CASCADE,
	conversation text NOT NULL,
	read_through bigint NOT NULL,
	PRIMARY KEY (member_id, conversation)
);
INSERT INTO read_mark
	SELECT id, name, max(last_post) FROM member JOIN conversation USING (game_id)
	WHERE role = 'master' OR audience & (1 | 1::bigint << seat) <> 0 GROUP BY id, name;
