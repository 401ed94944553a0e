ALTER TABLE outbox
	-- Whom the refusals since refused_since point at, and whether other mail has borne that out.
	ADD COLUMN suspect text,
	ADD COLUMN is_proven boolean NOT NULL DEFAULT false,
	-- The reader's later mail does not wait for this letter.
	ADD COLUMN yields boolean NOT NULL DEFAULT false,
	-- The game masters have been told that this turn mail is late.
	ADD COLUMN is_reported boolean NOT NULL DEFAULT false,
	-- This letter only says that another has not gone out, and is void once that one has.
	ADD COLUMN about_id bigint,
	-- How often the provider has taken it, and then sent it back for our sending limit.
	ADD COLUMN returns integer NOT NULL DEFAULT 0;

-- As the senders were last started with, for processes that send nothing. 0 is no limit.
ALTER TABLE service ADD COLUMN daily_quota bigint NOT NULL DEFAULT 0;
