-- Every query takes the time from here, so that all daemons agree and a test can move it.
CREATE FUNCTION service_now() RETURNS timestamptz LANGUAGE sql AS 'SELECT clock_timestamp()';

CREATE TABLE service (
	single boolean PRIMARY KEY DEFAULT true CHECK (single),
	-- Ties the database to the secret that its reply keys were made with.
	secret_fingerprint text NOT NULL,
	-- All mail that reached the polled mailbox before this time is in the inbox.
	polled_through timestamptz,
	-- When any daemon last showed that it was running.
	heartbeat_at timestamptz
);

-- A spell in which mail could not get in or out.
CREATE TABLE outage (
	cause text NOT NULL CHECK (cause IN ('daemon', 'reading', 'sending')),
	began_at timestamptz NOT NULL,
	ended_at timestamptz
);
CREATE UNIQUE INDEX outage_lasting ON outage (cause) WHERE ended_at IS NULL;
CREATE INDEX outage_end ON outage (ended_at);

CREATE TABLE person (
	id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
	address text NOT NULL UNIQUE,
	zone text,
	language text,
	verified boolean NOT NULL DEFAULT false,
	stopped boolean NOT NULL DEFAULT false,
	-- Mail to this address was refused or came back, and nothing has come from it since.
	bouncing boolean NOT NULL DEFAULT false
);

-- Further addresses that a person sends from. We never write to them.
CREATE TABLE alias (
	person_id bigint NOT NULL REFERENCES person,
	address text NOT NULL,
	PRIMARY KEY (person_id, address)
);

-- Types, since PostgreSQL would compile a CHECK afresh for each of the many updates of these rows.
CREATE TYPE stage AS ENUM ('lobby', 'running', 'over');
CREATE TYPE role AS ENUM ('player', 'master', 'watcher');
CREATE TYPE standing AS ENUM ('active', 'resigned', 'left');

CREATE TABLE game (
	id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
	uid text NOT NULL UNIQUE,
	name text NOT NULL,
	kind text NOT NULL,
	rules_version integer NOT NULL,
	-- The game's own options and the platform's, as facts.
	options text NOT NULL,
	settings text NOT NULL,
	seed bytea NOT NULL,
	seed_chosen boolean NOT NULL,
	stage stage NOT NULL DEFAULT 'lobby',
	seats integer NOT NULL DEFAULT 0,
	phase_id bigint NOT NULL DEFAULT 0,
	-- After a restore, the next phase takes this id. Lower ones may be in mail already sent.
	phase_floor bigint NOT NULL DEFAULT 0,
	-- The state, as facts of rules_version.
	snapshot text,
	-- The clock; src/store/games.h explains its parts.
	opened_at timestamptz,
	deadline timestamptz,
	settles_at timestamptz,
	remind_at timestamptz,
	pools_charged_at timestamptz,
	paused_at timestamptz,
	resumes_at timestamptz,
	extended_at timestamptz,
	extended_by bigint NOT NULL DEFAULT 0,
	paused_by_master boolean NOT NULL DEFAULT false,
	deadline_is_chosen boolean NOT NULL DEFAULT false,
	has_slipped boolean NOT NULL DEFAULT false,
	-- When the scheduler must next look at this game.
	due_at timestamptz,
	bots_due_at timestamptz,
	record_length bigint NOT NULL DEFAULT 0,
	record_head bytea,
	-- The head at the latest entry that has a position.
	position_head bytea,
	event_count bigint NOT NULL DEFAULT 0,
	created_at timestamptz NOT NULL DEFAULT service_now()
);
CREATE UNIQUE INDEX game_name ON game (lower(name));
-- With the id, games that fall due together share no entry, so each is skipped once it is done.
CREATE INDEX game_due ON game (due_at, id) WHERE due_at IS NOT NULL;
CREATE INDEX game_deadline ON game (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX game_bots_due ON game (bots_due_at) WHERE bots_due_at IS NOT NULL;

-- One person's or bot's part in one game. A reply key names a row of this table.
CREATE TABLE member (
	id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
	game_id bigint NOT NULL REFERENCES game,
	role role NOT NULL,
	person_id bigint REFERENCES person, -- NULL for a bot
	nick text,
	seat integer NOT NULL DEFAULT 0, -- 0 until the start, and for all but players
	-- A player who has resigned still names the seat; one who has left does not.
	standing standing NOT NULL DEFAULT 'active',
	key_generation integer NOT NULL DEFAULT 0,
	-- The Ed25519 key, in hex, that every message of this player must be signed with.
	pinned_key text,
	ready boolean NOT NULL DEFAULT false,
	holding boolean NOT NULL DEFAULT false,
	sheet_written_at timestamptz,
	-- The last event that was mailed to this member.
	told_through bigint NOT NULL DEFAULT 0,
	digest_at timestamptz,
	misses integer NOT NULL DEFAULT 0,
	abandoned boolean NOT NULL DEFAULT false,
	away_until timestamptz,
	returned_at timestamptz,
	-- Seconds of the allowance, and of the pool.
	away_used double precision NOT NULL DEFAULT 0,
	pool_used double precision NOT NULL DEFAULT 0
);
CREATE INDEX member_game ON member (game_id);
CREATE INDEX member_person ON member (person_id);

-- The state as each phase opened. A rollback from it returns to the opening of `follows`.
CREATE TABLE phase (
	game_id bigint NOT NULL REFERENCES game,
	id bigint NOT NULL,
	follows bigint,
	snapshot text NOT NULL,
	PRIMARY KEY (game_id, id)
);

-- Lines of facts to lay over a game as it starts.
CREATE TABLE chosen_position (
	game_id bigint PRIMARY KEY REFERENCES game,
	facts text NOT NULL
);

-- doc/proof.md describes the entries and the chain.
CREATE TABLE record (
	game_id bigint NOT NULL REFERENCES game,
	number bigint NOT NULL,
	entry text NOT NULL,
	salt bytea NOT NULL,
	head bytea NOT NULL,
	PRIMARY KEY (game_id, number)
);

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS
$$ BEGIN RAISE EXCEPTION '% is append-only', TG_TABLE_NAME; END $$;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON record
	FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

CREATE TABLE event (
	game_id bigint NOT NULL REFERENCES game,
	number bigint NOT NULL,
	phase_id bigint NOT NULL,
	-- One bit a viewer: 0 everyone, 1 to 30 the seats, 31 the game masters.
	audience bigint NOT NULL,
	is_talk boolean NOT NULL,
	message text NOT NULL,
	at timestamptz NOT NULL DEFAULT service_now(),
	PRIMARY KEY (game_id, number)
);

-- Requests already judged, so that one that comes again changes nothing.
CREATE TABLE judged (
	fingerprint bytea PRIMARY KEY,
	answer text
);

-- A request that waits for a yes from the registered address.
CREATE TABLE question (
	id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
	person_id bigint NOT NULL REFERENCES person,
	member_id integer REFERENCES member,
	key_generation integer NOT NULL,
	phase_id bigint NOT NULL,
	typed text NOT NULL,
	written_at timestamptz,
	-- The unknown address that the request came from, which a yes makes an alias.
	alias text,
	expires_at timestamptz NOT NULL,
	answered boolean NOT NULL DEFAULT false
);

CREATE TABLE inbox (
	id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
	arrived_at timestamptz NOT NULL,
	recipient text,
	sender text,
	raw bytea NOT NULL,
	-- The message was over the limit, and raw is only its beginning.
	oversized boolean NOT NULL,
	attempts integer NOT NULL DEFAULT 0,
	-- What became of it; NULL while it awaits judgement.
	outcome text,
	member_id integer REFERENCES member,
	-- For the game master's log: the From address, how the typed text began, and why it was refused.
	author text,
	typed text,
	answer text
);
CREATE INDEX inbox_member ON inbox (member_id);
CREATE INDEX inbox_waiting ON inbox (arrived_at, id) WHERE outcome IS NULL;
CREATE INDEX inbox_done ON inbox (arrived_at) WHERE outcome IS NOT NULL;

CREATE TABLE outbox (
	id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
	person_id bigint NOT NULL REFERENCES person,
	member_id integer REFERENCES member,
	kind text NOT NULL,
	-- It counts against the limits on mail to unverified addresses.
	to_stranger boolean NOT NULL,
	-- The random part of the Message-ID.
	token text NOT NULL UNIQUE,
	-- Already filtered for its reader; src/base/letter.h has the form.
	letter text NOT NULL,
	queued_at timestamptz NOT NULL DEFAULT service_now(),
	due_at timestamptz NOT NULL DEFAULT service_now(),
	attempts integer NOT NULL DEFAULT 0,
	-- The backend of the sender that is at work on it, until due_at.
	leased_by integer,
	outcome text CHECK (outcome IN ('sent', 'refused', 'void')),
	done_at timestamptz,
	trouble text
);
CREATE INDEX outbox_waiting ON outbox ((kind = 'turn') DESC, id) WHERE outcome IS NULL;
CREATE INDEX outbox_waiting_by_person ON outbox (person_id, id) WHERE outcome IS NULL;
CREATE INDEX outbox_person ON outbox (person_id, queued_at);
CREATE INDEX outbox_strangers ON outbox (queued_at) WHERE to_stranger;
CREATE INDEX outbox_tried ON outbox (due_at) WHERE outcome IS NULL AND attempts > 0;
CREATE INDEX outbox_done ON outbox (done_at) WHERE outcome IS NOT NULL;

-- Each row that leaves a queue stays at the head of its index until a vacuum. By default that would
-- wait for a fifth of the table, and taking the next row would slow down as the table grew.
ALTER TABLE inbox SET (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000,
	vacuum_index_cleanup = on);
ALTER TABLE outbox SET (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000,
	vacuum_index_cleanup = on);

-- All of a game's members change at once, and with room in their page no index need follow.
ALTER TABLE member SET (fillfactor = 50);

-- These are written with every turn. They stay in their rows, and are packed the quicker way if the
-- server has it.
ALTER TABLE game ALTER snapshot SET STORAGE MAIN;
ALTER TABLE phase ALTER snapshot SET STORAGE MAIN;
ALTER TABLE judged ALTER answer SET STORAGE MAIN;
ALTER TABLE outbox ALTER letter SET STORAGE MAIN;
DO $$ BEGIN
	EXECUTE 'ALTER TABLE game ALTER snapshot SET COMPRESSION lz4;
		ALTER TABLE phase ALTER snapshot SET COMPRESSION lz4;
		ALTER TABLE judged ALTER answer SET COMPRESSION lz4;
		ALTER TABLE outbox ALTER letter SET COMPRESSION lz4';
EXCEPTION WHEN feature_not_supported OR syntax_error THEN NULL;
END $$;
