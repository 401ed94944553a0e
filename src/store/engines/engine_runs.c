#include "store/engines/engine_runs.h"

#include "store/db/query.h"

static const char *const run_stage_names[] = {"due", "running", "failed", "done", NULL};

void run_row_add(struct db *db, int64_t game_id, int64_t phase_id)
{
	run_row_remove(db, game_id);
	QUERY(db, "INSERT INTO engine_run (game_id, phase_id) VALUES ($1, $2)", ID(game_id),
	      NUMBER(phase_id));
	db_notify(db, CHANNEL_ENGINES);
}

void run_row_save(struct db *db, const struct run_row *run)
{
	QUERY(db,
	      "UPDATE engine_run SET stage = $2, starts = $3, failure = $4, output = $5 WHERE id = $1",
	      ID(run->id), TEXT(run_stage_names[run->stage]), NUMBER(run->starts),
	      TEXT(run->failure ? message_write(db->arena, run->failure) : NULL),
	      TEXT(run->output));
}

void run_row_remove(struct db *db, int64_t game_id)
{
	QUERY(db, "DELETE FROM engine_run WHERE game_id = $1", ID(game_id));
}

struct run_row run_row_load(struct db *db, int64_t game_id)
{
	struct rows rows =
		QUERY(db,
		      "SELECT id, phase_id, stage, starts, output, failure FROM engine_run"
		      " WHERE game_id = $1",
		      ID(game_id));
	struct run_row run = {.game_id = game_id};

	if (!rows_next(&rows))
		return run;
	run.id = read_number(&rows);
	run.phase_id = read_number(&rows);
	run.stage = read_choice(&rows, run_stage_names);
	run.starts = (int)read_number(&rows);
	run.output = read_text(&rows);

	const char *failure = read_text(&rows);

	run.failure = failure ? message_from_store(db->arena, failure) : NULL;
	return run;
}

int64_t run_claim(struct db *db, struct ids except_games)
{
	return first_number(QUERY(
		db,
		"SELECT game_id FROM (SELECT game_id FROM engine_run JOIN game ON game.id = game_id"
		" WHERE engine_run.stage IN ('due', 'running') AND NOT awaits_review"
		" AND NOT was_unreadable AND game_id <> ALL (coalesce($1::bigint[], '{}'))"
		" ORDER BY engine_run.id LIMIT 64) AS due"
		" WHERE pg_try_advisory_lock(hashtext('turnpost engine'), game_id::integer) LIMIT 1",
		except_games.count ? array_of_ids(db->arena, except_games) : TEXT(NULL)));
}

void run_let_go(struct db *db, int64_t game_id)
{
	QUERY(db, "SELECT pg_advisory_unlock(hashtext('turnpost engine'), $1::integer)",
	      ID(game_id));
}
