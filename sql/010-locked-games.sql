-- A message for a game that someone else keeps locked is put off until then, and others go ahead.
ALTER TABLE inbox ADD COLUMN due_at timestamptz;

-- Queues for a game's lock, and gives false if that takes longer than any ordinary request holds it.
CREATE FUNCTION lock_game_soon(wanted bigint) RETURNS boolean
LANGUAGE plpgsql SET lock_timeout = '200ms' AS $$
BEGIN
	PERFORM FROM game WHERE id = wanted FOR NO KEY UPDATE;
	RETURN true;
EXCEPTION WHEN lock_not_available THEN
	RETURN false;
END
$$;
