-- Bytes are kept once, under their SHA-256, in pieces that keep each line of a backup short.
CREATE TABLE file_content (
	hash bytea PRIMARY KEY
);

CREATE TABLE file_piece (
	hash bytea NOT NULL REFERENCES file_content ON DELETE CASCADE,
	number integer NOT NULL,
	bytes bytea NOT NULL,
	PRIMARY KEY (hash, number)
);
DO $$ BEGIN
	EXECUTE 'ALTER TABLE file_piece ALTER bytes SET COMPRESSION lz4';
EXCEPTION WHEN feature_not_supported OR syntax_error THEN NULL;
END $$;

-- One use of some content.
CREATE TABLE file (
	-- Drawn at random, so that it says nothing of other files.
	id text PRIMARY KEY,
	game_id bigint NOT NULL REFERENCES game ON DELETE CASCADE,
	hash bytea NOT NULL REFERENCES file_content,
	name text NOT NULL,
	size bigint NOT NULL,
	charset text,
	purpose text NOT NULL,
	audience varbit NOT NULL,
	sender_id integer REFERENCES member ON DELETE CASCADE,
	share bigint NOT NULL,
	after_event bigint NOT NULL,
	-- What it waits with, if it has yet to be sent.
	question_id integer REFERENCES question ON DELETE CASCADE,
	draft_route integer,
	FOREIGN KEY (sender_id, draft_route) REFERENCES draft ON DELETE CASCADE
);
CREATE INDEX file_game ON file (game_id, purpose);
CREATE INDEX file_hash ON file (hash, game_id, share);
CREATE INDEX file_sender ON file (sender_id, draft_route) WHERE sender_id IS NOT NULL;
CREATE INDEX file_question ON file (question_id) WHERE question_id IS NOT NULL;

-- The room that is taken; src/store/files/files.h says by whom. The same content counts once.
CREATE TABLE file_share (
	game_id bigint NOT NULL REFERENCES game ON DELETE CASCADE,
	share bigint NOT NULL,
	bytes bigint NOT NULL,
	PRIMARY KEY (game_id, share)
);

-- This runs before each row goes, so that of several which go together it knows the last.
CREATE FUNCTION give_room_back() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
	UPDATE file_share SET bytes = bytes - OLD.size
		WHERE game_id = OLD.game_id AND share = OLD.share AND NOT EXISTS (SELECT FROM file
			WHERE hash = OLD.hash AND game_id = OLD.game_id AND share = OLD.share
			AND id <> OLD.id);
	RETURN OLD;
END $$;
CREATE TRIGGER give_room_back BEFORE DELETE ON file
	FOR EACH ROW EXECUTE FUNCTION give_room_back();

-- The lock waits for any transaction that is adding a use, which the next statement then sees.
CREATE FUNCTION drop_unused_content() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
	PERFORM FROM file_content WHERE hash = OLD.hash FOR UPDATE;
	DELETE FROM file_content WHERE hash = OLD.hash
		AND NOT EXISTS (SELECT FROM file WHERE hash = OLD.hash);
	RETURN NULL;
END $$;
CREATE TRIGGER drop_unused_content AFTER DELETE ON file
	FOR EACH ROW EXECUTE FUNCTION drop_unused_content();
