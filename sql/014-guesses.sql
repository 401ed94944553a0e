-- A guess is a question about likely orders. A gap in the ids that keys show would tell that someone
-- had sent orders. So a guess has a negative id of its own series, and its key has its number among
-- the member's guesses.
CREATE SEQUENCE guess_id AS integer;
ALTER TABLE question
	ADD COLUMN guess_number integer,
	-- The length of the game's record when the guess was made.
	ADD COLUMN record_length bigint;
CREATE UNIQUE INDEX question_guess ON question (member_id, guess_number)
	WHERE guess_number IS NOT NULL;
