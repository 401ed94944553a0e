#include "web/setup/win_rates.h"

#include <glib.h>

#include "referee/simulation.h"
#include "web/http/layout.h"

#define MOST_GAMES 1000
#define LONGEST_RUN (INT64_C(3) * G_USEC_PER_SEC)

/* 1.96 standard errors of an even chance, in points, for a single game. */
#define MARGIN_OF_ONE_GAME INT64_C(98)

static int64_t margin_of(int64_t games)
{
	int64_t points = 1;

	while (points * points * games < MARGIN_OF_ONE_GAME * MARGIN_OF_ONE_GAME)
		points++;
	return points;
}

static int64_t rounded(int64_t total, int64_t count)
{
	return (2 * total + count) / (2 * count);
}

static void put_rate(struct arena *arena, json_t *values, const struct message *side, int64_t wins,
		     int64_t games)
{
	json_t *item = put_item(values, "rates");

	put_words(arena, item, "side", side);
	put_text(item, "percent", text_format(arena, "%d", (int)rounded(100 * wins, games)));
}

static void put_results(const struct setup_draft *draft, const struct game_setup *setup,
			const struct results *results, json_t *values)
{
	struct arena *arena = draft->arena;

	FOR_EACH (record, results->sides)
		put_rate(arena, values,
			 draft->game->builder->side_words(arena, setup, record->side), record->wins,
			 results->games);
	if (results->unwon)
		put_rate(arena, values, MESSAGE(arena, "builder.rates.nobody"), results->unwon,
			 results->games);
	put_words(arena, values, "rates_note",
		  MESSAGE(arena, "builder.rates.note", ARG_NUMBER("games", results->games),
			  ARG_NUMBER("players", setup->seats),
			  ARG_NUMBER("phases", rounded(results->phases, results->games)),
			  ARG_NUMBER("margin", margin_of(results->games))));
}

void win_rates_put(const struct setup_draft *draft, const struct game_setup *setup, json_t *values)
{
	struct arena *arena = draft->arena;
	struct results results;
	const char *failure =
		simulate_until(arena, (struct match_setup){draft->game, *setup, 1}, MOST_GAMES,
			       g_get_monotonic_time() + LONGEST_RUN, &results);

	if (failure || !results.games)
		put_words(arena, values, "rates_trouble", MESSAGE(arena, "builder.rates.none"));
	else
		put_results(draft, setup, &results, values);
}
