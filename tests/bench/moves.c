/* Listing every legal move in a full position of Collective Conflict for ten. */
#include "figures.h"
#include "i18n/format.h"
#include "parts.h"
#include "referee/match.h"

#define SEATS 10
#define POSITIONS 20
#define LISTINGS 21
#define MAX_TURNS 400

static const struct game_view *view_in_turn(const struct match *match, seat_t *seat)
{
	*seat = audience_first_seat(match_phase_info(match).awaited);
	return match->match_setup.game->rules->view(match->arena, match->state, *seat);
}

/* Plays at random, but places a unit whenever it can. Returns whether it did. */
static bool play_turn(struct match *match, struct stream *bot_random)
{
	seat_t seat;
	struct strings moves =
		match->match_setup.game->views->moves(match->arena, view_in_turn(match, &seat));
	struct strings placings = {0};
	struct refusal refusal;

	FOR_EACH (move, moves)
		if (text_starts(*move, "place "))
			PUSH(match->arena, placings, *move);
	if (placings.count)
		moves = placings;
	if (!moves.count ||
	    match_apply(match, seat,
			(struct strings){&moves.items[stream_below(bot_random, moves.count)], 1},
			NULL, &refusal) == ORDERS_REFUSED)
		rig_fail("the seat in turn has no legal move");
	return placings.count > 0;
}

/* The median of several tries. */
static double time_listing(const struct match *match, size_t *count)
{
	seat_t seat;
	const struct game_view *view = view_in_turn(match, &seat);
	double seconds[LISTINGS];

	for (int i = 0; i < LISTINGS; i++) {
		double began_at = thread_cpu_seconds();
		struct arena *arena = arena_new();

		*count = match->match_setup.game->views->moves(arena, view).count;
		arena_free(arena);
		seconds[i] = thread_cpu_seconds() - began_at;
	}
	return samples_percentile((struct samples){seconds, LISTINGS}, 0.5);
}

/* The position is full once a whole round goes by with nothing to place. */
static struct match fill_table(struct arena *arena, int seed, struct stream *bot_random, int *units)
{
	struct match_setup match_setup;
	const char *terms = text_format(arena, "collective players=%d seed=%d", SEATS, seed);
	const struct message *wrong =
		match_setup_read(arena, NULL, text_words(arena, terms), &match_setup);

	if (wrong)
		rig_fail("%s", message_words(arena, wrong, NULL));

	struct match match = match_start(arena, &match_setup, NULL);

	*units = 0;
	for (int turn = 0, idle = 0; turn < MAX_TURNS && idle < SEATS && !match_is_over(&match);
	     turn++) {
		bool placed = play_turn(&match, bot_random);

		*units += placed;
		idle = placed ? 0 : idle + 1;
	}
	return match;
}

void measure_moves(const struct rig *rig)
{
	struct samples seconds = {0}, counts = {0}, units = {0};

	for (int seed = 1; seed <= rig_scaled(rig, POSITIONS); seed++) {
		struct arena *arena = arena_new();
		struct stream bot_random =
			chance_stream(&(struct chance){seed_of_number(seed)}, "bench");
		int placed;
		struct match match = fill_table(arena, seed, &bot_random, &placed);

		PUSH(rig->arena, units, placed);
		for (int turn = 0; turn < SEATS && !match_is_over(&match); turn++) {
			size_t count;

			PUSH(rig->arena, seconds, time_listing(&match, &count));
			PUSH(rig->arena, counts, (double)count);
			play_turn(&match, &bot_random);
		}
		arena_free(arena);
	}
	figure("moves_units_placed", samples_percentile(units, 0.5));
	figure("moves_most_listed", samples_percentile(counts, 1));
	figure("moves_median_ms", 1000 * samples_percentile(seconds, 0.5));
	figure("moves_worst_ms", 1000 * samples_percentile(seconds, 1));
}
