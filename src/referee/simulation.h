/* Bots play whole games, and the results are added up. */
#ifndef TURNPOST_REFEREE_SIMULATION_H
#define TURNPOST_REFEREE_SIMULATION_H

#include "referee/match.h"

struct side_record {
	const char *side;
	int64_t wins; /* games in which a seat of this side won */
};

struct results {
	int64_t games, unwon;
	int64_t phases, fewest_phases, most_phases;
	LIST_OF(struct side_record) sides; /* in alphabetical order */
};

/*
 * Plays games with the match set-up's seed and those that follow it. Returns NULL, or in words the
 * first thing that went wrong: a bot's sheet refused, or a game that would not end.
 */
MUST_CHECK const char *simulate(struct arena *arena, struct match_setup match_setup, int64_t count,
				struct results *results);
/* The same, but it stops within a phase of this g_get_monotonic_time. The game in hand is left out.
 */
MUST_CHECK const char *simulate_until(struct arena *arena, struct match_setup match_setup,
				      int64_t count, int64_t stop_at, struct results *results);

#endif
