#include "referee/simulation.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "i18n/format.h"

#define MAX_PHASES 10000

static const struct message *play_out(struct match *match, int64_t stop_at)
{
	const struct message *failure = match_take_failure(match->arena);

	if (failure)
		return match_blame(match, failure);
	while (!match_is_over(match) && g_get_monotonic_time() < stop_at) {
		if (match->chance.phase_id > MAX_PHASES)
			return MESSAGE(match->arena, "referee.endless",
				       ARG_NUMBER("seats", match->match_setup.setup.seats),
				       ARG_NUMBER("seed", match->match_setup.seed),
				       ARG_NUMBER("phase", MAX_PHASES));

		const struct message *wrong = match_let_bots_play(match);

		if (wrong)
			return wrong;
	}
	return NULL;
}

static struct side_record *record_of(struct arena *arena, struct results *results, const char *side)
{
	FOR_EACH (record, results->sides)
		if (text_equal(record->side, side))
			return record;
	PUSH(arena, results->sides, (struct side_record){text_copy(arena, side)});
	return &results->sides.items[results->sides.count - 1];
}

static void add_result(struct arena *arena, struct results *results, const struct match *match)
{
	const struct game_rules *rules = match->match_setup.game->rules;
	audience_t winners = rules->winners(match->state);
	int64_t phases = match->chance.phase_id - 1;
	struct strings credited = {0};

	FOR_EACH_SEAT (seat, match->match_setup.setup.seats) {
		struct side_record *record =
			record_of(arena, results, rules->side(match->state, seat));

		if (audience_has(winners, seat) && !strings_contain(credited, record->side)) {
			PUSH(match->arena, credited, record->side);
			record->wins++;
		}
	}
	if (!results->games++ || phases < results->fewest_phases)
		results->fewest_phases = phases;
	if (phases > results->most_phases)
		results->most_phases = phases;
	results->phases += phases;
	results->unwon += audience_is_empty(winners);
}

static int by_side(const void *one, const void *other)
{
	return strverscmp(((const struct side_record *)one)->side,
			  ((const struct side_record *)other)->side);
}

const char *simulate_until(struct arena *arena, struct match_setup match_setup, int64_t count,
			   int64_t stop_at, struct results *results)
{
	const char *failure = NULL;

	*results = (struct results){0};
	while (!failure && results->games < count && g_get_monotonic_time() < stop_at) {
		struct match match = match_start(arena_new(), &match_setup, NULL);
		const struct message *wrong = play_out(&match, stop_at);

		if (wrong)
			failure = text_copy(arena, message_words(match.arena, wrong, NULL));
		else if (match_is_over(&match))
			add_result(arena, results, &match);
		arena_free(match.arena);
		match_setup.seed = match_setup.seed == INT64_MAX ? 0 : match_setup.seed + 1;
	}
	if (results->sides.count)
		qsort(results->sides.items, results->sides.count, sizeof *results->sides.items,
		      by_side);
	return failure;
}

const char *simulate(struct arena *arena, struct match_setup match_setup, int64_t count,
		     struct results *results)
{
	return simulate_until(arena, match_setup, count, INT64_MAX, results);
}
