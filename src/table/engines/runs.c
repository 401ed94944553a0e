#include "table/engines/runs.h"

#include "games/api/adjudication.h"
#include "store/engines/engine_states.h"
#include "table/documents/documents.h"
#include "table/letters/letters.h"
#include "table/letters/queueing.h"

static const char *engine_among(const struct game *game, const struct facts *options)
{
	return game->views && game->views->is_adjudicated ? facts_get(options, ENGINE_OPTION)
							  : NULL;
}

const char *table_engine(const struct table *table)
{
	return table->fault ? NULL : engine_among(table->game, &table->setup.options);
}

const struct message *engine_option_check(struct transaction *transaction, const struct game *game,
					  const struct facts *options)
{
	const char *name = engine_among(game, options);

	return name ? engine_unknown(transaction->arena, &transaction->service->engines, name)
		    : NULL;
}

static bool awaits_engine(const struct table *table)
{
	return table_engine(table) && table->state && turn_is_closed(table);
}

void engine_follow(struct table *table)
{
	struct db *db = table->transaction->db;

	if (!table_engine(table))
		return;

	struct run_row run = run_row_load(db, table->row.id);

	if (run.id && !awaits_engine(table)) {
		run_row_remove(db, table->row.id);
	} else if (awaits_engine(table) && (!run.id || run.phase_id != table->row.phase_id)) {
		run_row_add(db, table->row.id, table->row.phase_id);
		checks_remove(db, table->row.id);
	}
}

struct run_row engine_present_run(const struct table *table)
{
	struct run_row run = {0};

	if (awaits_engine(table))
		run = run_row_load(table->transaction->db, table->row.id);
	return run.phase_id == table->row.phase_id ? run : (struct run_row){0};
}

static const struct message *about_turn(const struct table *table, const char *id)
{
	return MESSAGE(table->arena, id, ARG_TEXT("engine", table_engine(table)),
		       ARG_NUMBER("turn", table->phase_info.turn));
}

static const struct message *news_of(const struct table *table, enum run_stage stage)
{
	static const char *const ids[] = {[RUN_DUE] = "engine.run.due",
					  [RUN_RUNNING] = "engine.run.running",
					  [RUN_FAILED] = "engine.run.failed",
					  [RUN_DONE] = "engine.run.done"};

	return about_turn(table, ids[stage]);
}

const struct message *engine_rerun(struct table *table)
{
	enum run_stage stage = engine_present_run(table).stage;

	if (!awaits_engine(table))
		return MESSAGE(table->arena,
			       table_engine(table) ? "engine.not-closed" : "engine.has-none");
	if (stage == RUN_DUE || stage == RUN_RUNNING)
		return news_of(table, stage);
	run_row_add(table->transaction->db, table->row.id, table->row.phase_id);
	table_record_intervention(table, "rerun", NULL);
	return NULL;
}

const struct message *engine_bars_drafts(const struct table *table)
{
	if (!table_engine(table) || table->row.stage != STAGE_RUNNING ||
	    engine_present_run(table).stage == RUN_DONE)
		return NULL;
	return about_turn(table, "engine.not-run");
}

const struct message *engine_bars_rollback(const struct table *table)
{
	int to_turn = table->phase_info.turn;

	if (!table_engine(table) || !to_turn ||
	    engine_state_is_kept(table->transaction->db, table->row.id, to_turn))
		return NULL;
	return MESSAGE(table->arena, "engine.state-gone", ARG_NUMBER("turns", TURNS_OF_STATE_KEPT));
}

/* An engine may print anybody's secrets, and the name of a file in a cause may hold one. */
static void add_details(struct letter *letter, const struct table *table,
			const struct member *master, const struct message *cause,
			const char *output)
{
	struct arena *arena = table->arena;
	bool has_output = output && *text_trim(arena, output);

	if (table_is_blind(table, master)) {
		if (cause)
			PUSH_MESSAGE(arena, letter->paragraphs, "engine.details-withheld");
		return;
	}
	if (cause)
		PUSH(arena, letter->paragraphs, cause);
	if (has_output) {
		PUSH_MESSAGE(arena, letter->paragraphs, "engine.printed");
		letter->document = output;
	}
}

void letter_add_engine_run(struct letter *letter, const struct table *table,
			   const struct member *master)
{
	struct run_row run = engine_present_run(table);

	if (!awaits_engine(table))
		return;
	PUSH(table->arena, letter->paragraphs, news_of(table, run.stage));
	add_details(letter, table, master, run.failure, run.output);
}

void engine_tell_masters(struct table *table, const struct message *subject,
			 const struct message *news, const struct message *cause,
			 const char *output)
{
	FOR_EACH (member, table->members) {
		if ((*member)->role != ROLE_MASTER)
			continue;

		struct letter *letter = letter_for(table, *member, LETTER_NOTICE);

		letter->subject = subject;
		PUSH(table->arena, letter->paragraphs, news);
		add_details(letter, table, *member, cause, output);
		/* Nothing moves until they act, so it goes before other mail. */
		letter_send(table, *member, letter, NEED_TURN);
	}
}

void engine_tell_masters_of_run(struct table *table, const struct run_row *run)
{
	engine_tell_masters(table,
			    about_turn(table, run->stage == RUN_DONE ? "engine.subject.done"
								     : "engine.subject.failed"),
			    news_of(table, run->stage), run->failure, run->output);
}
