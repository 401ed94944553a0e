-- The seats that a player would like, best first, as '3 2 7'.
ALTER TABLE member ADD COLUMN ranking text;
-- The same as it was typed. It is not read until its writer is let in, since a refusal would tell a
-- stranger that the game exists.
ALTER TABLE applicant ADD COLUMN typed_ranking text;
