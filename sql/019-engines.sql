-- The run that a closed turn needs. Running it again makes a new row.
CREATE TABLE engine_run (
	id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
	game_id bigint NOT NULL UNIQUE REFERENCES game ON DELETE CASCADE,
	phase_id bigint NOT NULL,
	stage text NOT NULL DEFAULT 'due' CHECK (stage IN ('due', 'running', 'failed', 'done')),
	starts integer NOT NULL DEFAULT 0,
	failure text,
	output text
);
CREATE INDEX engine_run_waiting ON engine_run (id) WHERE stage IN ('due', 'running');

-- The engine's state/ after a turn: a compressed tar file, in pieces.
CREATE TABLE engine_state (
	game_id bigint NOT NULL REFERENCES game ON DELETE CASCADE,
	turn integer NOT NULL,
	piece integer NOT NULL,
	bytes bytea NOT NULL,
	PRIMARY KEY (game_id, turn, piece)
);
ALTER TABLE engine_state ALTER bytes SET STORAGE EXTERNAL;

-- A sheet that a request has brought. The request is tried again until there is a verdict.
CREATE TABLE sheet_check (
	id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
	game_id bigint NOT NULL REFERENCES game ON DELETE CASCADE,
	member_id integer NOT NULL REFERENCES member ON DELETE CASCADE,
	phase_id bigint NOT NULL,
	digest text NOT NULL,
	verdict text CHECK (verdict IN ('passed', 'refused', 'unchecked')),
	output text,
	-- If the sheet came in time, the deadline waits for it until then.
	expires_at timestamptz,
	UNIQUE (member_id, phase_id, digest)
);
CREATE INDEX sheet_check_game ON sheet_check (game_id);
CREATE UNIQUE INDEX sheet_check_waiting ON sheet_check (member_id) WHERE verdict IS NULL;

-- The sheet's files, by their paths in the check's folder. They are kept only until the verdict.
CREATE TABLE sheet_check_file (
	check_id bigint NOT NULL REFERENCES sheet_check ON DELETE CASCADE,
	path text NOT NULL,
	bytes bytea NOT NULL,
	PRIMARY KEY (check_id, path)
);
