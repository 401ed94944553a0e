#include <stdio.h>
#include <stdlib.h>

#include "cli/subcommands.h"
#include "daemon/installed_games.h"
#include "daemon/scheduler.h"
#include "daemon/service_dir.h"
#include "games/registry.h"
#include "table/core/editions.h"
#include "table/core/reading.h"
#include "table/play/commit.h"
#include "table/play/phases.h"

/* Returns NULL, or why not. */
static const struct message *move(struct table *table)
{
	struct arena *arena = table->arena;
	struct argument name = ARG_TEXT("name", table->row.name);
	struct facts options = table->setup.options;
	const struct message *wrong;

	if (table->fault)
		return table_unreadable(table);
	if (!table->game->script || table->row.stage != STAGE_RUNNING)
		return MESSAGE(arena,
			       table->game->script ? "edition.not-running" : "edition.no-script",
			       name);
	if (!game_find(table->row.kind))
		return installed_game_unknown(arena, table->row.kind);

	const struct game *newest =
		edition_newest(arena, table->game, table->row.seats, &options, &wrong);

	if (newest == table->game)
		return MESSAGE(arena, "edition.same", name);
	if (newest && newest->views->in_turns != table->game->views->in_turns)
		return MESSAGE(arena, "edition.other-turns", name);
	if (newest)
		wrong = table_change_edition(table, newest, options);
	return wrong ? MESSAGE(arena, "edition.misfit", name, ARG_MESSAGE("reason", wrong)) : NULL;
}

static int change_edition(const struct arguments *arguments, struct service_dir *service_dir)
{
	struct transaction *transaction = transaction_begin(&service_dir->service);
	const char *name = arguments->words.items[0];
	struct table *table = table_open(transaction, game_named(transaction->db, name));
	const struct message *wrong =
		table ? move(table)
		      : MESSAGE(transaction->arena, "lobby.no-such-game", ARG_TEXT("name", name));
	bool is_moved = table && !wrong && transaction_commit(transaction);

	if (is_moved)
		printf("%s goes on under edition %.*s, and all its members are told.\n",
		       table->row.name, EDITION_DIGITS, game_edition(table->game));
	else if (!db_failed(transaction->db))
		fail_with(transaction->arena, wrong);
	transaction_end(transaction);
	if (is_moved)
		work_catch_up(&service_dir->service);
	return is_moved ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct subcommand edition_subcommand = {
	.name = "edition",
	.usage = "NAME",
	.summary = "move a running game to the edition of its script that is now installed",
	.min_words = 1,
	.max_words = 1,
	.run_on_service = change_edition,
};
