#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/catalogue.h"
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
static int simulate_sizes(struct arena *arena, struct fixture fixture, int64_t count)
{
	int given = fixture.setup.seats, most = given ? given : fixture.game->max_seats;
	const struct message *misfit = NULL;
	bool played = false;
	int least = given ? given : fixture.game->min_seats;

	while (least < most && fixture.random_seats >> (least + 1))
		least++;
	for (int seats = least; seats <= most; seats++) {
		struct results results;

		fixture.setup.seats = seats;
		if ((misfit = game_check_setup(arena, fixture.game, &fixture.setup)))
			continue;

		const char *failure = simulate(arena, fixture, count, &results);

		if (failure) {
			log_error("%s", failure);
			return EXIT_FAILURE;
		}
		print_results(seats, &results);
		played = true;
	}
	return played ? EXIT_SUCCESS : fail_with(arena, misfit);
}

static bool read_random_seats(const struct arguments *arguments, struct fixture *fixture)
{
	int most = fixture->setup.seats ? fixture->setup.seats : fixture->game->max_seats;

	FOR_EACH (flag, arguments->flags) {
		int64_t seat;

		if (!text_equal(flag->key, "random-seat"))
			continue;
		if (!text_number(flag->value, 1, most, &seat)) {
			log_error("--random-seat takes a seat from 1 to %d", most);
			return false;
		}
		fixture->random_seats |= AUDIENCE_OF(seat);
	}
	return true;
}

static int run(const struct arguments *arguments)
{
	int64_t count = DEFAULT_GAMES;
	struct fixture fixture;

	if (!arguments_number(arguments, "games", 1, MAX_GAMES, &count))
		return EXIT_USAGE;

	const struct message *wrong =
		fixture_read(arguments->arena, NULL, arguments->words, &fixture);

	if (wrong)
		return fail_with(arguments->arena, wrong);
	if (!read_random_seats(arguments, &fixture))
		return EXIT_USAGE;
	return simulate_sizes(arguments->arena, fixture, count);
}

const struct subcommand simulate_subcommand = {
	.name = "simulate",
	.usage = "GAME [--games N] [--random-seat N]... [players=N] [seed=N] [OPTION=VALUE]...",
	.summary = "measure who wins, and how soon, when only bots play",
	.flags = flags,
	.min_words = 1,
	.max_words = SIZE_MAX,
	.run = run,
	.more_help = print_game_options,
};
