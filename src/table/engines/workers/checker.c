#include <string.h>

#include "base/log.h"
#include "engine/run_folder.h"
#include "table/documents/turn_folder.h"
#include "table/engines/runs.h"
#include "table/engines/workers/job.h"
#include "table/engines/workers/workers.h"
#include "table/play/commit.h"

/* The folder has this one sheet, so that no checker can quote another. Returns NULL, or why not. */
static const struct message *prepare(struct table *table, const struct check_row *check,
				     struct engine_call *call)
{
	struct arena *arena = table->arena;
	const struct message *wrong = job_prepare(table, arena, VERB_CHECK, call);
	struct attachments files = check_files(table->transaction->db, check->id);
	const char *seats = folder_seats(table);

	PUSH(arena, files, {FOLDER_SEATS, seats, strlen(seats)});
	call->seat = table_member(table, check->member_id)->seat;
	FOR_EACH (file, files)
		if (!wrong && !run_folder_add(arena, call->turn_folder, file->name, file))
			wrong = job_lacks_folder(arena);
	return wrong;
}

/* What a checker prints as it breaks is not meant for a player. Game masters get it once a turn. */
static void settle(struct transaction *transaction, struct check_row *check,
		   struct engine_result result)
{
	struct arena *arena = transaction->arena;
	struct table *table = result.failure ? job_begin(transaction, check->game_id, false) : NULL;

	if (!result.failure)
		db_open(transaction->db, false);
	if (table && table_engine(table) &&
	    !checks_have_failed(transaction->db, check->game_id, check->phase_id))
		engine_tell_masters(table, MESSAGE(arena, "engine.subject.checker"),
				    MESSAGE(arena, "engine.check.failed"), result.failure,
				    result.program.output);
	check->verdict = result.failure         ? CHECK_FAILED
			 : result.refuses_sheet ? CHECK_REFUSED
						: CHECK_PASSED;
	check->output = result.failure ? NULL : result.program.output;
	check_row_settle(transaction->db, check);
	if (transaction_commit(transaction) && table)
		log_error("game %s: its engine failed to check a sheet (%s)", table->row.name,
			  result.failure->id);
}

static void run_check(struct transaction *transaction, struct check_row *check, int stop)
{
	struct table *table = job_begin(transaction, check->game_id, true);
	/* If not, the request will be refused whatever the verdict. */
	bool is_wanted = table && table_engine(table) && table->row.phase_id == check->phase_id &&
			 table_member(table, check->member_id);
	struct engine_call call = {0};
	struct engine_result result = {is_wanted ? prepare(table, check, &call) : NULL};

	if (!transaction_commit(transaction))
		return;
	if (is_wanted && !result.failure)
		result = job_call(transaction, call, stop);
	if (result.program.end != PROGRAM_STOPPED)
		settle(transaction, check, result);
}

double engine_check_step(const struct service *service, int stop)
{
	struct transaction *transaction = transaction_prepare(service);
	struct ids locked = {0};
	struct check_row check = check_claim(transaction->db, locked);

	while (job_passes_over(transaction, check.game_id, &locked)) {
		check_let_go(transaction->db, check.id);
		check = check_claim(transaction->db, locked);
	}
	if (check.game_id)
		run_check(transaction, &check, stop);
	if (transaction->locked_game)
		db_roll_back(transaction->db);
	if (check.id)
		check_let_go(transaction->db, check.id);

	bool failed = db_failed(transaction->db);

	transaction_end(transaction);
	return failed ? RETRY_SECONDS : check.id ? 0 : locked.count ? RETRY_SECONDS : IDLE_SECONDS;
}
