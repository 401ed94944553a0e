#include <stdio.h>
#include <stdlib.h>

#include "base/address.h"
#include "base/file_logged.h"
#include "base/log.h"
#include "cli/option_help.h"
#include "cli/subcommands.h"
#include "daemon/installed_games.h"
#include "daemon/scheduler.h"
#include "daemon/service_dir.h"
#include "games/registry.h"
#include "i18n/format.h"
#include "model/option_files.h"
#include "table/entry/lobby.h"
#include "table/letters/letters.h"
#include "table/play/chosen_position.h"
#include "table/play/commit.h"
#include "table/play/game_options.h"
#include "table/play/phases.h"

static const struct flag flags[] = {
	{"gm", "ADDR", "the game master"},
	{"player", "NICK=ADDR", "a player; repeat it for each"},
	{"bots", "N", "seat this many bots after the players"},
	{"position", "FILE", "start from these facts, laid over the fresh game"},
	{"start", NULL, "start at once"},
	{0},
};

static const struct message *vouch_for(struct transaction *transaction, const char *typed,
				       struct person **person)
{
	const char *address = address_read(transaction->arena, typed);

	if (!address)
		return MESSAGE(transaction->arena, "address.malformed", ARG_TEXT("address", typed));
	*person = person_enrol(transaction->db, address);
	person_verify(transaction->db, *person);
	return NULL;
}

static const struct message *add_player(struct table *table, const char *nick_and_address)
{
	struct fact pair;
	struct person *person = NULL;
	struct member *player;

	if (!fact_read(table->arena, nick_and_address, &pair))
		return MESSAGE(table->arena, "new.player", ARG_TEXT("word", nick_and_address));

	const struct message *wrong = vouch_for(table->transaction, pair.value, &person);

	return wrong ? wrong : lobby_join(table, person, pair.key, &player);
}

static const struct message *set_up(struct transaction *transaction,
				    const struct arguments *arguments, int64_t bots,
				    const char *position, struct table **table)
{
	const struct strings words = arguments->words;
	const struct game *game = game_find(text_lower(transaction->arena, words.items[0]));
	struct person *master = NULL;
	struct member *bot;
	const struct message *wrong =
		vouch_for(transaction, arguments_flag(arguments, "gm"), &master);

	if (!game)
		return installed_game_unknown(transaction->arena,
					      text_lower(transaction->arena, words.items[0]));
	if (!wrong)
		wrong = options_load_files(transaction->arena, game->options, NULL,
					   strings_from(words, 2));
	if (!wrong)
		wrong = lobby_create(transaction, words.items[0], words.items[1],
				     strings_from(words, 2), master, table);
	FOR_EACH (flag, arguments->flags)
		if (!wrong && text_equal(flag->key, "player"))
			wrong = add_player(*table, flag->value);
	while (!wrong && bots--)
		wrong = lobby_add_bot(*table, &bot);
	if (!wrong && position)
		wrong = position_choose(*table, position, (int)table_players(*table).count);
	if (wrong)
		return wrong;
	if (arguments_flag(arguments, "start"))
		return table_start(*table);
	FOR_EACH (member, (*table)->members)
		lobby_welcome(*table, *member);
	return NULL;
}

static void report(const struct table *table)
{
	struct members players = table_players(table);

	if (!table->state) {
		printf("Created %s. %s\n", table->row.name,
		       message_words(table->arena, table_roll_call(table), NULL));
		return;
	}
	printf("Started %s.", table->row.name);
	if (table->row.clock.deadline)
		printf(" The first deadline is %s.",
		       time_words(table->arena, table->row.clock.deadline,
				  facts_get(&table->settings, "zone")));
	putchar('\n');
	FOR_EACH (player, players)
		if (!table_hides_names(table, table_first_master(table)))
			printf("seat %d: %s\n", (*player)->seat,
			       player_label(table, *player, table_first_master(table)));
}

static int create(const struct arguments *arguments)
{
	const char *path = arguments_flag(arguments, "position");
	struct buffer position = {arguments->arena};
	int64_t bots = 0;

	if (!arguments_flag(arguments, "gm")) {
		log_error("name the game master with --gm ADDR");
		return EXIT_USAGE;
	}
	if (!arguments_number(arguments, "bots", 0, LAST_SEAT, &bots))
		return EXIT_USAGE;
	if (path && !load_file(path, &position))
		return EXIT_FAILURE;

	const struct service_dir *service_dir =
		service_dir_open(arguments->arena, arguments_service_dir(arguments));

	if (!service_dir)
		return EXIT_FAILURE;

	struct transaction *transaction = transaction_begin(&service_dir->service);
	struct table *table = NULL;
	const struct message *wrong = set_up(
		transaction, arguments, bots,
		path ? text_clean(transaction->arena, buffer_text(&position), position.length)
		     : NULL,
		&table);
	bool created = table && !wrong && transaction_commit(transaction);

	if (created)
		report(table);
	else if (!db_failed(transaction->db))
		fail_with(transaction->arena, wrong);
	transaction_end(transaction);
	if (!created)
		return EXIT_FAILURE;
	work_catch_up(&service_dir->service);
	return EXIT_SUCCESS;
}

static void print_all_options(struct arena *arena)
{
	print_options(arena, "every game", table_options);
	print_game_options(arena);
}

const struct subcommand new_subcommand = {
	.name = "new",
	.usage =
		"GAME NAME --gm ADDR [--player NICK=ADDR]... [--bots N] [--position FILE] [--start]"
		" [OPTION=VALUE]...",
	.summary = "create a game; you vouch for its addresses",
	.flags = flags,
	.min_words = 2,
	.max_words = SIZE_MAX,
	.run = create,
	.more_help = print_all_options,
};
