-- When the clock was last looked at other than for a heartbeat, as by a command with no daemon.
ALTER TABLE service ADD COLUMN clock_read_at timestamptz;

-- The latest moves of the clock by a day or more, in case they are taken back. The times in these
-- tables are Unix seconds, since a jump moves every timestamptz.
CREATE TABLE clock_jump (
	id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
	left_at double precision NOT NULL,
	arrived_at double precision NOT NULL,
	is_undone boolean NOT NULL DEFAULT false
);

-- What the players had been told when the clock jumped.
CREATE TABLE game_before_jump (
	jump_id bigint NOT NULL REFERENCES clock_jump ON DELETE CASCADE,
	game_id bigint NOT NULL REFERENCES game ON DELETE CASCADE,
	phase_id bigint NOT NULL,
	deadline double precision,
	resumes_at double precision,
	PRIMARY KEY (game_id, jump_id)
);

CREATE TABLE absence_before_jump (
	jump_id bigint NOT NULL REFERENCES clock_jump ON DELETE CASCADE,
	member_id integer NOT NULL REFERENCES member ON DELETE CASCADE,
	away_until double precision NOT NULL,
	PRIMARY KEY (member_id, jump_id)
);

-- A game whose times have been moved with the clock, and whose players have yet to hear of it.
CREATE TABLE retimed_game (
	game_id bigint PRIMARY KEY REFERENCES game ON DELETE CASCADE,
	seconds double precision NOT NULL,
	told_deadline double precision,
	undone_jump_id bigint REFERENCES clock_jump ON DELETE SET NULL
);
