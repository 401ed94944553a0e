-- Each edition of a game in Lua that some game has used, under the SHA-256 of its text.
CREATE TABLE script (
	hash text PRIMARY KEY,
	text text NOT NULL,
	-- What its orders start with, in every language, so that the mail parser need not load it.
	order_words text NOT NULL
);

-- A game has more than one if the operator has moved it to another edition.
CREATE TABLE game_script (
	game_id bigint NOT NULL REFERENCES game ON DELETE CASCADE,
	hash text NOT NULL REFERENCES script,
	PRIMARY KEY (game_id, hash)
);
CREATE INDEX game_script_hash ON game_script (hash);

-- Each way in which a game's present edition has failed. Its masters are told of each once.
CREATE TABLE script_failure (
	game_id bigint NOT NULL REFERENCES game ON DELETE CASCADE,
	key text NOT NULL,
	-- Stored messages. The cause may quote the game's secrets.
	place text NOT NULL,
	cause text NOT NULL,
	-- When it last happened.
	phase_id bigint NOT NULL,
	PRIMARY KEY (game_id, key)
);

-- The script failed to end the phase, and the clock has been stopped.
ALTER TABLE game ADD COLUMN is_halted boolean NOT NULL DEFAULT false;
