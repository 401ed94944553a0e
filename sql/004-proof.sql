-- The counters of the signed messages that were carried out.
CREATE TABLE spent_counter (
	member_id integer NOT NULL REFERENCES member,
	phase_id bigint NOT NULL,
	counter bigint NOT NULL,
	PRIMARY KEY (member_id, phase_id, counter)
);
