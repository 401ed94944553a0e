#include "cli/turns/masters_table.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/log.h"
#include "cli/arguments.h"
#include "games/registry.h"
#include "i18n/format.h"
#include "render/template.h"
#include "render/wording.h"
#include "table/core/reading.h"
#include "table/letters/letters.h"

/* As with `gm`, the operator is as blind as the game's first master. */
static const struct message *check_table(struct arena *arena, const struct table *table,
					 const char *name)
{
	if (!table)
		return MESSAGE(arena, "lobby.no-such-game", ARG_TEXT("name", name));
	if (table->fault)
		return table_unreadable(table);
	if (!table->game->views->is_adjudicated)
		return MESSAGE(arena, "folder.not-adjudicated", ARG_TEXT("name", name));
	if (!table->state)
		return MESSAGE(arena, "refusal.not-started");
	if (!table_first_master(table))
		return MESSAGE(arena, "gm.none", ARG_TEXT("name", name));
	return table_is_blind(table, table_first_master(table)) ? MESSAGE(arena, "refusal.blind")
								: NULL;
}

struct table *masters_table_open(struct transaction *transaction, const char *name)
{
	struct table *table = table_open(transaction, game_named(transaction->db, name));
	const struct message *wrong = check_table(transaction->arena, table, name);

	if (wrong && !db_failed(transaction->db))
		fail_with(transaction->arena, wrong);
	return wrong ? NULL : table;
}

struct letter *masters_answer(const struct table *table)
{
	return letter_for(table, table_first_master(table), LETTER_ANSWER);
}

int masters_answer_print(const struct table *table, const struct letter *answer,
			 const struct message *refusal)
{
	struct arena *arena = table->arena;
	struct reader reader = letter_reader(answer);

	if (refusal) {
		log_error("%s", message_words(arena, refusal, &reader));
		return EXIT_FAILURE;
	}

	json_t *values = letter_wording(arena, letter_views(answer), answer);
	const char *text = values ? template_fill(arena, "terminal.txt", values) : NULL;

	return text && fputs(text, stdout) != EOF ? EXIT_SUCCESS : EXIT_FAILURE;
}
