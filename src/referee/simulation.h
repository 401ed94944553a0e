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
 * Plays games with the fixture's seed and those that follow it. Returns NULL, or in words the first
 * thing that went wrong: a bot's sheet refused, or a game that would not end.
 */
MUST_CHECK const char *simulate(struct arena *arena, struct fixture fixture, int64_t count,
				struct results *results);

#endif
