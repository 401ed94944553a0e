#include "store/games/scripts.h"

#include "store/db/query.h"

void script_keep(struct db *db, int64_t game_id, const char *hash, const char *text,
		 struct strings order_words)
{
	/* The update changes nothing, but locks the row against scripts_prune. */
	QUERY(db,
	      "INSERT INTO script (hash, text, order_words) VALUES ($1, $2, $3)"
	      " ON CONFLICT (hash) DO UPDATE SET text = excluded.text WHERE false",
	      TEXT(hash), TEXT(text), TEXT(strings_join(db->arena, order_words, " ")));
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

struct strings scripts_order_words(struct db *db)
{
	return read_texts(
		QUERY(db, "SELECT DISTINCT unnest(string_to_array(order_words, ' ')) FROM script"));
}

bool failure_row_keep(struct db *db, int64_t game_id, const struct failure_row *row)
{
	return first_number(QUERY(
		db,
		"WITH kept AS (INSERT INTO script_failure (game_id, key, place, cause, phase_id)"
		" VALUES ($1, $2, $3, $4, $5) ON CONFLICT (game_id, key)"
		" DO UPDATE SET place = $3, cause = $4, phase_id = $5"
		" WHERE script_failure.phase_id <> $5 OR script_failure.cause <> $4)"
		" SELECT 1 - count(*) FROM script_failure WHERE game_id = $1 AND key = $2",
		ID(game_id), TEXT(row->key), TEXT(row->place), TEXT(row->cause),
		NUMBER(row->phase_id)));
}

struct failure_rows failure_rows_in_phase(struct db *db, int64_t game_id, int64_t phase_id)
{
	struct failure_rows found = {0};
	struct rows rows = QUERY(db,
				 "SELECT key, place, cause FROM script_failure"
				 " WHERE game_id = $1 AND phase_id = $2 ORDER BY key",
				 ID(game_id), NUMBER(phase_id));

	while (rows_next(&rows)) {
		struct failure_row row = {read_text(&rows), .phase_id = phase_id};

		row.place = read_text(&rows);
		row.cause = read_text(&rows);
		PUSH(db->arena, found, row);
	}
	return found;
}

void failure_rows_remove(struct db *db, int64_t game_id)
{
	QUERY(db, "DELETE FROM script_failure WHERE game_id = $1", ID(game_id));
}
