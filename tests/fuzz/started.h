/* A game in progress, for the targets that need one. */
#ifndef TURNPOST_TESTS_FUZZ_STARTED_H
#define TURNPOST_TESTS_FUZZ_STARTED_H

#include <sodium.h>

#include "fuzz.h"
#include "games/game.h"

struct started {
	struct game_setup setup;
	struct chance chance;
	struct game_state *state;
};

static inline struct started start_game(struct arena *arena, const struct game *game, size_t phases)
{
	const struct option_spec *const tables[] = {game->options, NULL};
	struct events events = {0};

	REQUIRE(sodium_init() >= 0);

	struct started started = {{game->demo_seats}, {seed_of_number(1)}};

	REQUIRE(!options_read(arena, tables, (struct strings){0}, &started.setup.options));
	started.state = game->rules->start(arena, &started.setup, &started.chance, &events);
	for (started.chance.phase_id++; phases-- && !game->rules->is_over(started.state);
	     started.chance.phase_id++)
		game->rules->resolve(arena, started.state, &started.chance, &events);
	return started;
}

#endif
