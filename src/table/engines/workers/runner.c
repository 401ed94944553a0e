#include "base/log.h"
#include "engine/state_archive.h"
#include "games/api/adjudication.h"
#include "store/engines/engine_states.h"
#include "table/adjudication/delivery.h"
#include "table/adjudication/reports.h"
#include "table/documents/turn_folder.h"
#include "table/engines/runs.h"
#include "table/engines/workers/job.h"
#include "table/engines/workers/workers.h"
#include "table/play/commit.h"

/* A run that is cut off each time may be what brings the service down. */
#define MOST_STARTS 3

static void fail(struct table *table, struct run_row *run, const struct message *failure)
{
	run->stage = RUN_FAILED;
	run->failure = failure;
	run_row_save(table->transaction->db, run);
	engine_tell_masters_of_run(table, run);
	log_error("game %s: its engine failed (%s), and the game master is told", table->row.name,
		  failure->id);
}

/* Notes that the run has begun, so that its being cut off will be seen. */
static bool start(struct transaction *transaction, struct run_row *run)
{
	struct arena *lasting = transaction_begin_scratch(transaction);
	struct table *table = job_begin(transaction, run->game_id, false);
	struct arena *arena = transaction->arena;

	if (table) {
		*run = engine_present_run(table);
		/* Settling marks a game that cannot be read, and drops a run that is out of date.
		 */
		table->changed = !run->id;
	}
	if (run->id && run->stage == RUN_RUNNING) {
		const struct message *cause = MESSAGE(arena, "engine.failed.cut-off");

		if (run->starts >= MOST_STARTS)
			fail(table, run, cause);
		else
			engine_tell_masters(table, MESSAGE(arena, "engine.subject.cut-off"),
					    MESSAGE(arena, "engine.run.cut-off",
						    ARG_NUMBER("turn", table->phase_info.turn)),
					    NULL, NULL);
	}

	bool starts = run->id && (run->stage == RUN_DUE || run->stage == RUN_RUNNING);

	if (starts) {
		run->stage = RUN_RUNNING;
		run->starts++;
		run_row_save(transaction->db, run);
	}
	starts &= transaction_commit(transaction);
	run->failure = NULL;
	run->output = NULL;
	transaction_end_scratch(transaction, lasting);
	return starts;
}

/* Returns false if the turn is no longer to be run. */
static bool prepare(struct transaction *transaction, const struct run_row *run,
		    struct engine_call *call, const struct message **failure)
{
	struct arena *lasting = transaction_begin_scratch(transaction);
	struct table *table = job_begin(transaction, run->game_id, true);
	bool is_wanted = table && engine_present_run(table).id == run->id;

	if (is_wanted) {
		int turn = table->phase_info.turn;
		const struct message *wrong =
			job_prepare(table, lasting, turn ? VERB_TURN : VERB_START, call);

		if (wrong ||
		    (wrong = folder_write(table, folder_of_sheets(table, turn), call->turn_folder)))
			*failure = message_from_store(lasting, message_write(lasting, wrong));
	}
	is_wanted &= transaction_commit(transaction);
	transaction_end_scratch(transaction, lasting);
	return is_wanted;
}

static const struct message *pack_state(struct transaction *transaction, const char *folder,
					FILE **archive)
{
	*archive =
		state_archive_new(transaction->arena, transaction->service->engines.service_folder);
	return *archive ? state_pack(transaction->arena, folder, *archive)
			: job_lacks_folder(transaction->arena);
}

static const struct message *publish(struct table *table, struct run_row *run, const char *folder,
				     FILE *state)
{
	struct db *db = table->transaction->db;
	struct arena *arena = table->arena;
	struct messages notes = {0};
	const struct message *wrong = deliver_folder(table, folder, DELIVER_ONLY_DRAFTS, &notes);
	int turn = table->phase_info.turn;

	if (wrong)
		return MESSAGE(arena, "engine.failed.reports", ARG_MESSAGE("reason", wrong));
	FOR_EACH (note, notes)
		if (text_equal((*note)->id, "folder.passed-over"))
			engine_tell_masters(table, MESSAGE(arena, "engine.subject.left-out"),
					    MESSAGE(arena, "engine.left-out"), *note, NULL);
	table_record(table, "engine",
		     json_pack("{s:i, s:s}", "turn", turn, "state",
			       engine_state_save(db, table->row.id, turn, state)));
	run->stage = RUN_DONE;
	run_row_save(db, run);
	if (!master_releases(&table->setup))
		return reports_release(table);
	engine_tell_masters_of_run(table, run);
	return NULL;
}

/* This start then does not count as one that was cut off. */
static void leave_for_later(struct db *db, const struct run_row *run)
{
	run_row_save(db, &(struct run_row){run->id, .starts = run->starts - 1});
	db_notify(db, CHANNEL_ENGINES);
}

/* The game may have been rolled back, finished or deleted meanwhile, and then nothing counts. */
static void finish(struct transaction *transaction, struct run_row *run, const char *folder,
		   struct engine_result result)
{
	FILE *state = NULL;
	const struct message *failure =
		result.failure ? result.failure : pack_state(transaction, folder, &state);
	struct table *table = job_begin(transaction, run->game_id, false);
	struct run_row present = table ? engine_present_run(table) : (struct run_row){0};
	bool counts = present.id == run->id && present.starts == run->starts &&
		      present.stage == RUN_RUNNING;

	run->output = result.program.output;
	if (counts && result.program.end == PROGRAM_STOPPED) {
		leave_for_later(transaction->db, run);
	} else if (counts) {
		transaction_mark(transaction);
		if (failure || (failure = publish(table, run, folder, state))) {
			transaction_undo(transaction);
			if ((table = table_open(transaction, run->game_id)))
				fail(table, run, failure);
		}
	}
	if (transaction_commit(transaction) && counts && !failure)
		log_info("game %s: its engine has run", table->row.name);
}

double engine_run_step(const struct service *service, int stop)
{
	struct transaction *transaction = transaction_prepare(service);
	struct ids locked = {0};
	int64_t game_id;

	while (job_passes_over(transaction, game_id = run_claim(transaction->db, locked), &locked))
		run_let_go(transaction->db, game_id);

	struct run_row run = {.game_id = game_id};
	struct engine_result result = {0};
	struct engine_call call = {0};

	if (game_id && start(transaction, &run) &&
	    prepare(transaction, &run, &call, &result.failure))
		finish(transaction, &run, call.turn_folder,
		       result.failure ? result : job_call(transaction, call, stop));
	if (transaction->locked_game) {
		db_roll_back(transaction->db);
		if (run.id)
			leave_for_later(transaction->db, &run);
	}
	if (game_id)
		run_let_go(transaction->db, game_id);

	bool failed = db_failed(transaction->db);

	transaction_end(transaction);
	return failed ? RETRY_SECONDS : game_id ? 0 : locked.count ? RETRY_SECONDS : IDLE_SECONDS;
}
