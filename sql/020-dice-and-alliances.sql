-- How many rolls each roller has made. Seat 0 stands for the game masters. Secret rolls are counted
-- apart, so that the numbers of open ones have no gaps.
CREATE TABLE roll_count (
	game_id bigint NOT NULL REFERENCES game ON DELETE CASCADE,
	seat integer NOT NULL,
	is_secret boolean NOT NULL,
	count bigint NOT NULL,
	PRIMARY KEY (game_id, seat, is_secret)
);

-- One that has no members left keeps its row, since its posts keep its conversation's name.
CREATE TABLE alliance (
	game_id bigint NOT NULL REFERENCES game ON DELETE CASCADE,
	conversation text NOT NULL,
	name text NOT NULL,
	-- A nickname; NULL for a game master.
	founder text,
	members varbit NOT NULL,
	invited varbit NOT NULL,
	PRIMARY KEY (game_id, conversation)
);
