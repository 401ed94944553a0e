-- The Ed25519 key, in hex, that every message of this player must be signed with.
CREATE TABLE pinned_key (
	member_id integer PRIMARY KEY REFERENCES member,
	public_key text NOT NULL
);

-- The counters of the signed messages that were carried out.
CREATE TABLE spent_counter (
	member_id integer NOT NULL REFERENCES member,
	phase_id bigint NOT NULL,
	counter bigint NOT NULL,
	PRIMARY KEY (member_id, phase_id, counter)
);

-- After a restore, a game's next phase takes this id. Lower ones may be in mail already sent.
CREATE TABLE phase_floor (
	game_id bigint PRIMARY KEY REFERENCES game,
	phase_id bigint NOT NULL
);
