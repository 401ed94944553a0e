#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/log.h"
#include "cli/option_help.h"
#include "cli/subcommands.h"
#include "referee/simulation.h"

#define DEFAULT_GAMES 1000
#define MAX_GAMES 100000000

static const struct flag flags[] = {
	{"games", "N", "how many games to play at each size (default: 1000)"},
	{"random-seat", "N", "let this seat play at random, to measure the bots; may be repeated"},
	{0},
};

static double percent(int64_t part, int64_t whole)
{
	return 100.0 * (double)part / (double)whole;
}

static void print_results(int seats, const struct results *results)
{
	printf("players=%d games=%" PRId64 "  wins:", seats, results->games);
	FOR_EACH (record, results->sides)
		printf(" %s %.1f%%", record->side, percent(record->wins, results->games));
	if (results->unwon)
		printf(" nobody %.1f%%", percent(results->unwon, results->games));
	printf("  phases: min %" PRId64 " mean %.1f max %" PRId64 "\n", results->fewest_phases,
	       (double)results->phases / (double)results->games, results->most_phases);
	fflush(stdout);
}

/* Sizes that the options do not fit are passed over, so long as one fits. */
static int simulate_sizes(struct arena *arena, struct match_setup match_setup, int64_t count)
{
	int given = match_setup.setup.seats, most = given ? given : match_setup.game->max_seats;
	const struct message *misfit = NULL;
	bool played = false;
	int least = given ? given : match_setup.game->min_seats;

	while (least < most && audience_next_seat(&match_setup.random_seats, least))
		least++;
	for (int seats = least; seats <= most; seats++) {
		struct results results;

		match_setup.setup.seats = seats;
		if ((misfit = game_check_setup(arena, match_setup.game, &match_setup.setup)))
			continue;

		const char *failure = simulate(arena, match_setup, count, &results);

		if (failure) {
			log_error("%s", failure);
			return EXIT_FAILURE;
		}
		print_results(seats, &results);
		played = true;
	}
	return played ? EXIT_SUCCESS : fail_with(arena, misfit);
}

static bool read_random_seats(const struct arguments *arguments, struct match_setup *match_setup)
{
	int most =
		match_setup->setup.seats ? match_setup->setup.seats : match_setup->game->max_seats;

	FOR_EACH (flag, arguments->flags) {
		int64_t seat;

		if (!text_equal(flag->key, "random-seat"))
			continue;
		if (!text_number(flag->value, 1, most, &seat)) {
			log_error("--random-seat takes a seat from 1 to %d", most);
			return false;
		}
		audience_add(&match_setup->random_seats, seat);
	}
	return true;
}

static int run(const struct arguments *arguments)
{
	int64_t count = DEFAULT_GAMES;
	struct match_setup match_setup;

	if (!arguments_number(arguments, "games", 1, MAX_GAMES, &count))
		return EXIT_USAGE;

	const struct message *wrong =
		match_setup_read(arguments->arena, NULL, arguments->words, &match_setup);

	if (wrong)
		return fail_with(arguments->arena, wrong);
	if (match_setup.game->views->is_adjudicated)
		return fail_with(arguments->arena,
				 MESSAGE(arguments->arena, "referee.adjudicated"));
	if (!read_random_seats(arguments, &match_setup))
		return EXIT_USAGE;
	return simulate_sizes(arguments->arena, match_setup, count);
}

const struct subcommand simulate_subcommand = {
	.name = "simulate",
	.usage = "GAME [--games N] [--random-seat N]... [players=N] [seed=N] [rules_version=N] "
		 "[OPTION=VALUE]...",
	.summary = "measure who wins, and how soon, when only bots play",
	.flags = flags,
	.min_words = 1,
	.max_words = SIZE_MAX,
	.run = run,
	.more_help = print_game_options,
};
