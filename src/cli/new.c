#include <stdio.h>
#include <stdlib.h>

#include "base/address.h"
#include "base/catalogue.h"
#include "base/log.h"
#include "base/option_files.h"
#include "cli/files.h"
#include "cli/home.h"
#include "cli/option_help.h"
#include "cli/subcommands.h"
#include "table/chosen_position.h"
#include "table/letters.h"
#include "table/lobby.h"
#include "table/phases.h"
#include "table/scheduler.h"

static const struct flag flags[] = {
	{"gm", "ADDR", "the game master"},
	{"player", "NICK=ADDR", "a player; repeat it for each"},
	{"bots", "N", "seat this many bots after the players"},
	{"position", "FILE", "start from these facts, laid over the fresh game"},
	{"start", NULL, "start at once"},
	{0},
};

static const struct message *vouch_for(struct visit *visit, const char *typed,
				       struct person **person)
{
	const char *address = address_read(visit->arena, typed);

	if (!address)
		return MESSAGE(visit->arena, "address.malformed", ARG_TEXT("address", typed));
	*person = person_enrol(visit->db, address);
	person_verify(visit->db, *person);
	return NULL;
}

static const struct message *add_player(struct table *table, const char *nick_and_address)
{
	struct fact pair;
	struct person *person = NULL;
	struct member *player;

	if (!fact_read(table->arena, nick_and_address, &pair))
		return MESSAGE(table->arena, "new.player", ARG_TEXT("word", nick_and_address));

	const struct message *wrong = vouch_for(table->visit, pair.value, &person);

	return wrong ? wrong : lobby_join(table, person, pair.key, &player);
}

static const struct message *set_up(struct visit *visit, const struct arguments *arguments,
				    int64_t bots, const char *position, struct table **table)
{
	const struct strings words = arguments->words;
	const struct game *game = game_find(text_lower(visit->arena, words.items[0]));
	struct person *master = NULL;
	struct member *bot;
	const struct message *wrong = vouch_for(visit, arguments_flag(arguments, "gm"), &master);

	if (!wrong && game)
		wrong = options_load_files(visit->arena, game->options, NULL,
					   strings_from(words, 2));
	if (!wrong)
		wrong = lobby_create(visit, words.items[0], words.items[1], strings_from(words, 2),
				     master, table);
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
		printf("seat %d: %s\n", (*player)->seat, (*player)->nick);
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
	if (!arguments_number(arguments, "bots", 0, MAX_SEATS, &bots))
		return EXIT_USAGE;
	if (path && !load_file(path, &position))
		return EXIT_FAILURE;

	const struct home *home = home_open(arguments->arena, home_folder(arguments));

	if (!home)
		return EXIT_FAILURE;

	struct visit *visit = visit_begin(&home->service);
	struct table *table = NULL;
	const struct message *wrong = set_up(
		visit, arguments, bots,
		path ? text_clean(visit->arena, buffer_text(&position), position.length) : NULL,
		&table);
	bool created = !wrong && visit_commit(visit);

	if (created)
		report(table);
	else if (!db_failed(visit->db))
		fail_with(visit->arena, wrong);
	visit_end(visit);
	if (!created)
		return EXIT_FAILURE;
	bots_catch_up(&home->service);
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
