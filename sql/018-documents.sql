CREATE TYPE document_kind AS ENUM ('sheet', 'report');
CREATE TYPE document_state AS ENUM ('draft', 'standing', 'replaced');

-- One version of a sheet or a report in an adjudicated game.
CREATE TABLE document (
	id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
	game_id bigint NOT NULL REFERENCES game ON DELETE CASCADE,
	kind document_kind NOT NULL,
	state document_state NOT NULL,
	turn integer NOT NULL,
	-- The seat that sent the sheet or gets the report; 0 is everyone, and -1 the game masters.
	owner integer NOT NULL,
	lines integer NOT NULL,
	at timestamptz NOT NULL
);
CREATE INDEX document_turn ON document (game_id, kind, turn, owner);

-- Versions share the files that they have in common. The one in place 0 is the text.
CREATE TABLE document_file (
	document_id bigint NOT NULL REFERENCES document ON DELETE CASCADE,
	place integer NOT NULL,
	file_id text NOT NULL REFERENCES file ON DELETE CASCADE,
	PRIMARY KEY (document_id, place)
);
CREATE INDEX document_file_use ON document_file (file_id);

-- The release of this turn is to end the game.
CREATE TABLE drafted_ending (
	game_id bigint PRIMARY KEY REFERENCES game ON DELETE CASCADE,
	turn integer NOT NULL,
	winners varbit NOT NULL
);
