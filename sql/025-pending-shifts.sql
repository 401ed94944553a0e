-- A change of the clock, while there are games whose times it has yet to move, as they were locked.
CREATE TABLE pending_shift (
	id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
	games bigint[] NOT NULL,
	left_at double precision NOT NULL,
	arrived_at double precision NOT NULL,
	-- The jump that it takes back, if any.
	undone_jump_id bigint REFERENCES clock_jump
);
