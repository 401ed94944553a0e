-- The game could not be read when it was last opened, and its clock has been stopped.
ALTER TABLE game ADD COLUMN was_unreadable boolean NOT NULL DEFAULT false;
