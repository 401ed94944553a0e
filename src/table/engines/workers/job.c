#include "table/engines/workers/job.h"

#include <errno.h>
#include <glib.h>

#include "base/log.h"
#include "engine/run_folder.h"
#include "engine/state_archive.h"
#include "store/engines/engine_states.h"
#include "table/documents/turn_folder.h"
#include "table/engines/runs.h"

/* Together 53 bits, which a language whose numbers are all doubles still holds exactly. */
#define SEED_HIGH (UINT32_C(1) << 26)
#define SEED_LOW (UINT32_C(1) << 27)

/* Five seconds in all, since giving way may mean running the program again. */
#define TRIES_AT_LOCKED_GAME 25

bool job_passes_over(struct transaction *transaction, int64_t game_id, struct ids *locked)
{
	if (!game_id || game_lock_soon(transaction->db, game_id) || db_failed(transaction->db))
		return false;
	PUSH(transaction->arena, *locked, game_id);
	return true;
}

static void lock_or_give_way(struct transaction *transaction, int64_t game_id)
{
	for (int tries = 0; tries < TRIES_AT_LOCKED_GAME; tries++)
		if (game_lock_soon(transaction->db, game_id) || db_failed(transaction->db))
			return;
	transaction->locked_game = game_id;
	db_give_up(transaction->db);
}

struct table *job_begin(struct transaction *transaction, int64_t game_id, bool only_reads)
{
	transaction->read_only = only_reads;
	db_open(transaction->db, only_reads);
	if (!only_reads)
		lock_or_give_way(transaction, game_id);
	transaction->now = db_now(transaction->db);
	return table_open(transaction, game_id);
}

/* A check has another phase than the run, and so learns nothing of the run's chance. */
static int64_t seed_of(const struct table *table)
{
	struct stream stream =
		chance_stream(&(struct chance){table->row.seed, table->row.phase_id}, "engine");
	int64_t high = stream_below(&stream, SEED_HIGH);

	return high * SEED_LOW + stream_below(&stream, SEED_LOW);
}

const struct message *job_lacks_folder(struct arena *arena)
{
	return MESSAGE(arena, "engine.failed.folder", ARG_TEXT("cause", g_strerror(errno)));
}

const struct message *job_prepare(struct table *table, struct arena *lasting, const char *verb,
				  struct engine_call *call)
{
	const char *service_folder = table->transaction->service->engines.service_folder;
	struct arena *arena = table->arena;

	run_folders_sweep(service_folder);
	*call = (struct engine_call){text_copy(lasting, table_engine(table)), verb,
				     .turn_folder = run_folder_make(lasting, service_folder),
				     .turn = table->phase_info.turn, .seed = seed_of(table)};

	FILE *archive = call->turn_folder ? state_archive_new(arena, service_folder) : NULL;

	if (!archive ||
	    !engine_state_load(table->transaction->db, table->row.id, table->phase_info.turn,
			       archive) ||
	    !run_folder_add(arena, call->turn_folder, FOLDER_ORDERS "/", NULL) ||
	    !run_folder_add(arena, call->turn_folder, FOLDER_REPORTS "/", NULL))
		return job_lacks_folder(arena);
	return state_unpack(arena, archive, call->turn_folder);
}

struct engine_result job_call(struct transaction *transaction, struct engine_call call, int stop)
{
	struct engine_result result =
		engine_run(transaction->arena, &transaction->service->engines, call, stop);

	if (result.program.complaint)
		log_error("engine %s cannot be started: %s", call.name, result.program.complaint);
	return result;
}
