-- The mailbox that an address reaches: a +tag makes no difference, nor at Gmail do dots.
CREATE FUNCTION mailbox_of(address text) RETURNS text LANGUAGE sql IMMUTABLE STRICT AS $$
	SELECT CASE WHEN address ~ '@(gmail|googlemail)\.com$'
		THEN replace(substring(address FROM '^.[^+@]*'), '.', '') || '@gmail.com'
		ELSE regexp_replace(address, '(?<=.)\+[^@]*@', '@') END
$$;
CREATE INDEX person_mailbox ON person (mailbox_of(address));
CREATE INDEX alias_mailbox ON alias (mailbox_of(address));

-- The address itself has said yes, and so can sign in.
ALTER TABLE alias ADD COLUMN confirmed boolean NOT NULL DEFAULT false;

-- src/store/games.h explains these.
ALTER TABLE member
	ADD COLUMN came_after_event bigint NOT NULL DEFAULT 0,
	ADD COLUMN came_after_entry bigint NOT NULL DEFAULT 0,
	ADD COLUMN was_removed boolean NOT NULL DEFAULT false,
	ADD COLUMN asks_to_resume boolean NOT NULL DEFAULT false,
	ADD COLUMN away_since timestamptz,
	ADD COLUMN restored_generations integer NOT NULL DEFAULT 0;
ALTER TABLE game
	ADD COLUMN resumed_by_players boolean NOT NULL DEFAULT false,
	ADD COLUMN awaits_review boolean NOT NULL DEFAULT false;
UPDATE game SET settings = regexp_replace(settings, '^(at = \d+):(\d)$', '\1:0\2', 'n')
	|| E'entry = invitation\n';

-- When the backup was made that the service was last restored from.
ALTER TABLE service ADD COLUMN restored_from timestamptz;

-- src/store/questions.h explains these.
ALTER TABLE question
	ADD COLUMN purpose text NOT NULL DEFAULT 'request',
	ADD COLUMN state text NOT NULL DEFAULT 'waiting',
	ADD COLUMN game_id bigint REFERENCES game,
	ADD COLUMN nick text,
	ADD COLUMN holder_id integer REFERENCES member,
	ADD COLUMN sponsor_id bigint REFERENCES person,
	ADD COLUMN stands_for integer;
UPDATE question SET state = 'accepted' WHERE answered;
-- An invitation was a request to join that nobody had written.
UPDATE question SET purpose = 'invitation', nick = split_part(typed, ' ', 4), typed = '',
	game_id = (SELECT id FROM game WHERE name = split_part(typed, ' ', 2))
	WHERE written_at IS NULL;
UPDATE question SET state = CASE
	WHEN EXISTS (SELECT FROM member WHERE member.game_id = question.game_id
		AND member.person_id = question.person_id AND role = 'player') THEN 'accepted'
	WHEN answered THEN 'declined'
	WHEN (SELECT stage FROM game WHERE id = game_id) <> 'lobby' THEN 'withdrawn'
	WHEN (SELECT bouncing FROM person WHERE id = person_id) THEN 'bounced'
	ELSE 'waiting' END
	WHERE purpose = 'invitation';
ALTER TABLE question DROP COLUMN answered;
CREATE INDEX question_game ON question (game_id) WHERE game_id IS NOT NULL;
CREATE INDEX question_person ON question (person_id);

-- Someone who has asked to play or to watch, and waits for the game master.
CREATE TABLE applicant (
	game_id bigint NOT NULL REFERENCES game,
	person_id bigint NOT NULL REFERENCES person,
	role role NOT NULL,
	nick text,
	asked_at timestamptz NOT NULL DEFAULT service_now(),
	PRIMARY KEY (game_id, person_id)
);

ALTER TABLE api_token ADD COLUMN label text, ADD COLUMN made_at timestamptz;
ALTER TABLE api_token ALTER made_at SET DEFAULT service_now();

-- A record goes only with its whole game.
CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
	IF TG_OP = 'DELETE' AND current_setting('turnpost.deleting_game', true) = 'on' THEN
		RETURN NULL;
	END IF;
	RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
END $$;

-- Each holder of a seat but its first came with one entry and one event, in the same order.
WITH holder AS (
	SELECT id, game_id, seat, row_number() OVER (PARTITION BY game_id, seat ORDER BY id) - 1 AS of_seat
	FROM member WHERE seat > 0
), recorded AS (
	SELECT game_id, number, (entry::json ->> 'seat')::integer AS seat,
		row_number() OVER (PARTITION BY game_id, entry::json ->> 'seat' ORDER BY number) AS of_seat,
		row_number() OVER (PARTITION BY game_id ORDER BY number) AS of_game
	FROM record WHERE entry LIKE '%"replace"%' AND entry::json ->> 'kind' = 'replace'
), told AS (
	SELECT game_id, number, row_number() OVER (PARTITION BY game_id ORDER BY number) AS of_game
	FROM event WHERE message LIKE '%"event.replaced%' AND message::json ->> 'id' LIKE 'event.replaced%'
)
UPDATE member SET came_after_event = told.number - 1, came_after_entry = recorded.number - 1
	FROM holder JOIN recorded USING (game_id, seat, of_seat) JOIN told USING (game_id, of_game)
	WHERE member.id = holder.id;
