#include <stdio.h>
#include <stdlib.h>

#include "cli/subcommands.h"
#include "daemon/service_dir.h"
#include "store/people/people.h"
#include "table/core/reading.h"
#include "table/core/table.h"

#define ROW "%-20s %-11s %-10s %-7s %-10s %-28s %s\n"

static const char *describe_clock(struct transaction *transaction, const struct stored_game *game)
{
	struct arena *arena = transaction->arena;
	const struct game_row *row = &game->row;

	if (stored_game_fault(arena, transaction->db, game))
		return "cannot be read; see doctor";
	if (row->awaits_review)
		return "restored; awaits resume";
	if (row->clock.is_halted)
		return "script failed; see doctor";
	if (row->clock.paused_at)
		return "paused";
	return row->clock.deadline ? time_words(arena, (int64_t)row->clock.deadline, NULL) : "-";
}

static void print_game(struct transaction *transaction, const struct stored_game *game)
{
	struct arena *arena = transaction->arena;
	struct strings masters = {0};
	struct facts settings = {0};
	int players = 0;

	FOR_EACH (each, game->members) {
		const struct member *member = *each;
		const struct person *master =
			member->role == ROLE_MASTER && member_reads_mail(member)
				? person_load(transaction->db, member->person_id)
				: NULL;

		players += member->role == ROLE_PLAYER && member->standing != STANDING_LEFT;
		if (master)
			PUSH(arena, masters, master->address);
	}

	const char *entry = facts_read(arena, game->row.settings, &settings)
				    ? NULL
				    : facts_get(&settings, "entry");

	printf(ROW, game->row.name, game->row.kind, stage_names[game->row.stage],
	       text_format(arena, "%d", players), entry ? entry : "-",
	       describe_clock(transaction, game),
	       masters.count ? strings_join(arena, masters, ",") : "-");
}

static int list_games(const struct arguments *arguments, struct service_dir *service_dir)
{
	(void)arguments;
	struct transaction *transaction = transaction_begin_reading(&service_dir->service);
	struct ids ids = games_all(transaction->db);

	printf(ROW, "NAME", "GAME", "STAGE", "PLAYERS", "ENTRY", "DEADLINE", "MASTERS");
	FOR_EACH (id, ids) {
		struct stored_games loaded =
			games_load(transaction->db, (struct ids){id, 1}, LOCK_NONE);

		FOR_EACH (game, loaded)
			print_game(transaction, game);
	}

	bool is_listed = !db_failed(transaction->db);

	transaction_end(transaction);
	return is_listed ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct subcommand games_subcommand = {
	.name = "games",
	.usage = "",
	.summary = "list every game with its stage, deadline and game masters; finished ones last",
	.run_on_service = list_games,
};
