-- A sign-in link. Its key is made from the id and the server's secret, and is stored nowhere.
CREATE TABLE sign_in (
	id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
	person_id bigint NOT NULL REFERENCES person,
	-- The name of the game whose page comes next.
	destination text,
	made_at timestamptz NOT NULL DEFAULT service_now(),
	expires_at timestamptz NOT NULL,
	spent boolean NOT NULL DEFAULT false
);
CREATE INDEX sign_in_person ON sign_in (person_id, made_at);

-- A browser that is signed in. Only it has the cookie; we have the cookie's hash.
CREATE TABLE cookie (
	hash text PRIMARY KEY,
	person_id bigint NOT NULL REFERENCES person,
	expires_at timestamptz NOT NULL
);
CREATE INDEX cookie_person ON cookie (person_id);

-- A token for the API. As with a cookie, we have only its hash.
CREATE TABLE api_token (
	hash text PRIMARY KEY,
	person_id bigint NOT NULL REFERENCES person
);
CREATE INDEX api_token_person ON api_token (person_id);
