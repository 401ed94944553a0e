-- When an answer was kept. It is pruned in time, and its fingerprint stays.
ALTER TABLE judged ADD COLUMN made_at timestamptz NOT NULL DEFAULT now();
ALTER TABLE judged ALTER made_at SET DEFAULT service_now();
CREATE INDEX judged_answered ON judged (made_at) WHERE answer IS NOT NULL;

-- A link leads to any page, and no longer only to a game's.
UPDATE sign_in SET destination = '/games/' || destination;
CREATE INDEX sign_in_made ON sign_in (made_at);

-- The key in the address of a person's calendar. As with a token, we have only its hash.
CREATE TABLE calendar (
	person_id bigint PRIMARY KEY REFERENCES person,
	hash text NOT NULL UNIQUE,
	made_at timestamptz NOT NULL DEFAULT service_now()
);
