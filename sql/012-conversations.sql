-- Talk is filed under the name of its conversation; src/table/core/conversations.h has the names.
ALTER TABLE event ADD COLUMN conversation text, ADD COLUMN speaker_id integer;

CREATE FUNCTION pg_temp.seats_in(audience bigint) RETURNS text LANGUAGE sql AS $$
	SELECT coalesce(string_agg(seat::text, '-' ORDER BY seat), '0')
	FROM generate_series(1, 30) AS seat WHERE audience >> seat & 1 = 1
$$;
-- A channel's label is all that was stored of its name. The shipped set-ups' are message ids.
CREATE FUNCTION pg_temp.channel_of(label json) RETURNS text LANGUAGE sql AS $$
	SELECT CASE name WHEN 'graveyard' THEN 'dead' ELSE 'team-' ||
		coalesce(label #>> '{with,text}', upper(left(name, 1)) || substr(name, 2)) END
	FROM replace(substring(label ->> 'id' FROM '[^.]*$'), '-', ' ') AS name
$$;
UPDATE event SET
	conversation = CASE
		WHEN audience & 1 = 1 THEN 'table'
		WHEN message::json ->> 'id' = 'talk.team' THEN 'team'
		WHEN message::json ->> 'id' = 'talk.tell' THEN 'private-' || pg_temp.seats_in(audience)
		WHEN message::json ->> 'id' = 'talk.channel'
			THEN pg_temp.channel_of(message::json #> '{with,channel,0}')
		ELSE 'notes-' || pg_temp.seats_in(audience) END,
	speaker_id = (SELECT min(id) FROM member WHERE member.game_id = event.game_id
		AND nick = message::json #>> '{with,nick}'),
	audience = CASE WHEN audience & 1 = 1 THEN 1 ELSE audience END
	WHERE is_talk OR (message LIKE '%"talk.announce"%' AND message::json ->> 'id' = 'talk.announce');
ALTER TABLE event DROP COLUMN is_talk;
CREATE INDEX event_posts ON event (game_id, conversation, audience, number) INCLUDE (phase_id)
	WHERE conversation IS NOT NULL;

-- A row for each audience that a conversation has had posts for. A reader's posts are found
-- through the rows that they hear, so the others cost them nothing.
CREATE TABLE conversation (
	game_id bigint NOT NULL REFERENCES game ON DELETE CASCADE,
	name text NOT NULL,
	audience bigint NOT NULL,
	-- A message, for a channel that its game has a name for.
	label text,
	post_count bigint NOT NULL,
	last_post bigint NOT NULL,
	PRIMARY KEY (game_id, name, audience)
);
INSERT INTO conversation
	SELECT game_id, conversation, audience, min(message::json #>> '{with,channel,0}'), count(*),
		max(number)
	FROM event WHERE conversation IS NOT NULL GROUP BY game_id, conversation, audience;

-- What a reply key stands for where its member and phase do not say enough.
CREATE TABLE reply_route (
	member_id integer NOT NULL REFERENCES member ON DELETE CASCADE,
	-- Drawn at random, so that a key which a restore has lost fits no later row.
	number integer NOT NULL,
	phase_id bigint NOT NULL,
	-- Where a reply goes, and who its writer was told would read it. NULL for a draft's key.
	conversation text,
	audience bigint NOT NULL,
	holders integer NOT NULL,
	PRIMARY KEY (member_id, number)
);
CREATE INDEX reply_route_phase ON reply_route (member_id, phase_id, conversation);
ALTER TABLE question ADD COLUMN route integer NOT NULL DEFAULT 0;

-- Text that waits for its writer to say where it goes. src/table/request/drafts.c has its form.
CREATE TABLE draft (
	member_id integer NOT NULL,
	route integer NOT NULL,
	content text NOT NULL,
	expires_at timestamptz NOT NULL,
	PRIMARY KEY (member_id, route),
	FOREIGN KEY (member_id, route) REFERENCES reply_route ON DELETE CASCADE
);

-- In the middle of this phase, talk came to reach someone new. src/store/talk/widenings.h has
-- the kinds. Until now only the seats' own notices said so.
CREATE TABLE widening (
	game_id bigint NOT NULL REFERENCES game ON DELETE CASCADE,
	phase_id bigint NOT NULL,
	say bigint NOT NULL,
	team bigint NOT NULL,
	moved bigint NOT NULL,
	holder bigint NOT NULL,
	silenced bigint NOT NULL
);
CREATE INDEX widening_phase ON widening (game_id, phase_id);
INSERT INTO widening
	SELECT game_id, phase_id,
		CASE id WHEN 'event.voice-regained' THEN audience WHEN 'event.restored' THEN 2147483646
			ELSE 0 END,
		0, CASE id WHEN 'event.new-channel' THEN audience ELSE 0 END, 0, 0
	FROM (SELECT game_id, phase_id, audience, substring(message FROM '"id": ?"([^"]*)"') AS id
		FROM event WHERE conversation IS NULL) AS notice
	WHERE id IN ('event.voice-regained', 'event.new-channel', 'event.restored');
