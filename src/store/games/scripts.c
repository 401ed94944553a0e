#include "store/games/scripts.h"

#include "store/db/query.h"

void script_keep(struct db *db, int64_t game_id, const char *hash, const char *text)
{
	/* The update changes nothing, but locks the row against scripts_prune. */
	QUERY(db,
	      "INSERT INTO script (hash, text) VALUES ($1, $2)"
	      " ON CONFLICT (hash) DO UPDATE SET text = excluded.text WHERE false",
	      TEXT(hash), TEXT(text));
	QUERY(db, "INSERT INTO game_script (game_id, hash) VALUES ($1, $2) ON CONFLICT DO NOTHING",
	      ID(game_id), TEXT(hash));
}

void scripts_let_go(struct db *db, int64_t game_id, const char *except_hash)
{
	if (first_number(QUERY(
		    db, "DELETE FROM game_script WHERE game_id = $1 AND hash <> $2 RETURNING 1",
		    ID(game_id), TEXT(except_hash))))
		scripts_prune(db);
}

void scripts_prune(struct db *db)
{
	QUERY(db, "DELETE FROM script WHERE hash IN (SELECT hash FROM script"
		  " WHERE NOT EXISTS (SELECT FROM game_script WHERE game_script.hash = script.hash)"
		  " AND NOT EXISTS (SELECT FROM outbox WHERE outcome IS NULL AND kind = 'turn'"
		  "  AND strpos(letter, script.hash) > 0) FOR UPDATE SKIP LOCKED)");
}

const char *script_stored_text(struct db *db, const char *hash)
{
	struct strings texts =
		read_texts(QUERY(db, "SELECT text FROM script WHERE hash = $1", TEXT(hash)));

	return texts.count ? texts.items[0] : NULL;
}

struct strings script_hashes_in_play(struct db *db)
{
	return read_texts(QUERY(db, "SELECT DISTINCT hash FROM game_script"
				    " JOIN game ON game.id = game_id WHERE stage <> 'over'"));
}
