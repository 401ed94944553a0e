#include "table/letters/failures.h"

#include "base/log.h"
#include "i18n/format.h"
#include "i18n/language.h"
#include "store/games/scripts.h"
#include "table/letters/letters.h"
#include "table/letters/queueing.h"

static bool sees_everything(const struct table *table, const struct member *master)
{
	if (table->row.awaits_review)
		return false;
	return master ? !table_is_blind(table, master)
		      : !table_playing_master(table) && !option_is(&table->settings, "blind", "on");
}

const struct message *failure_for_master(const struct table *table, const struct member *master,
					 struct game_failure failure)
{
	struct argument place = ARG_MESSAGE("place", failure.place);

	if (!sees_everything(table, master))
		return MESSAGE(table->arena, "failure.place", place);
	return MESSAGE(table->arena, "failure.with-cause", place,
		       ARG_MESSAGE("cause", failure.cause));
}

static const struct message *ways_on(const struct table *table, const struct member *master)
{
	return MESSAGE(table->arena,
		       table_is_blind(table, master) ? "failure.ways-on-blind" : "failure.ways-on");
}

static void mail_master(struct table *table, const struct member *master,
			struct game_failure failure, bool has_halted)
{
	struct arena *arena = table->arena;
	struct letter *letter = letter_for(table, master, LETTER_NOTICE);

	letter->subject = MESSAGE(arena, has_halted ? "failure.subject-halted" : "failure.subject");
	PUSH_MESSAGE(arena, letter->headline, has_halted ? "failure.halted" : "failure.headline");
	PUSH(arena, letter->paragraphs,
	     has_halted ? ways_on(table, master) : MESSAGE(arena, "failure.effect"));
	PUSH_MESSAGE(arena, letter->paragraphs, "failure.operator",
		     ARG_TEXT("name", table->row.name));
	/* Last, since a locked phone shows a mail's first lines. */
	PUSH(arena, letter->paragraphs, failure_for_master(table, master, failure));
	letter_send(table, master, letter, NEED_RECEIPT);
}

static void log_failure(const struct table *table, struct game_failure failure, bool has_halted)
{
	const struct language *earlier = language_use(ENGLISH);

	log_error("game %s: its script failed at %s%s", table->row.name,
		  message_words(table->arena, failure.place, NULL),
		  has_halted ? ", and its clock is stopped" : "");
	language_use(earlier);
}

void table_tell_of_failure(struct table *table, struct game_failure failure, bool has_halted)
{
	struct failure_row row = {failure.key, message_write(table->arena, failure.place),
				  message_write(table->arena, failure.cause), table->row.phase_id};

	if (!failure_row_keep(table->transaction->db, table->row.id, &row) && !has_halted)
		return;
	log_failure(table, failure, has_halted);
	FOR_EACH (member, table->members)
		if ((*member)->role == ROLE_MASTER)
			mail_master(table, *member, failure, has_halted);
}

struct game_failures failures_in_phase(struct arena *arena, struct db *db,
				       const struct game_row *row)
{
	struct failure_rows rows = row->stage == STAGE_RUNNING
					   ? failure_rows_in_phase(db, row->id, row->phase_id)
					   : (struct failure_rows){0};
	struct game_failures failures = {0};

	FOR_EACH (each, rows)
		PUSH(arena, failures,
		     (struct game_failure){message_from_store(arena, each->place),
					   message_from_store(arena, each->cause)});
	return failures;
}

struct messages table_script_troubles(const struct table *table, const struct member *master)
{
	struct arena *arena = table->arena;
	struct messages troubles = {0};

	if (!table->game->script)
		return troubles;

	struct game_failures failures =
		failures_in_phase(arena, table->transaction->db, &table->row);

	FOR_EACH (failure, failures)
		PUSH(arena, troubles, failure_for_master(table, master, *failure));
	if (table->row.clock.is_halted)
		PUSH(arena, troubles, ways_on(table, master));
	return troubles;
}
