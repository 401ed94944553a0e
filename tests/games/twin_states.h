/* Twins: states that differ from a played one only in what a viewer may not know. */
#ifndef TURNPOST_TESTS_GAMES_TWIN_STATES_H
#define TURNPOST_TESTS_GAMES_TWIN_STATES_H

#include "games/random_play.h"

/* The public or a seat. */
viewer_t any_viewer(const struct played_position *position);

struct game_state *twin_of(const struct played_position *position, viewer_t viewer,
			   enum redeal what);

/*
 * Plays the game at random. If it has a `redeal`, `inspect` gets the positions before the end, and
 * makes twins of them. Returns NULL, or why passing would prove nothing about this game.
 */
MUST_CHECK const char *play_with_twins(const struct game *game, int times,
				       void (*inspect)(const struct played_position *position));

/* The same, for a game that must have no such fault. */
void assert_played_with_twins(const struct game *game, int times,
			      void (*inspect)(const struct played_position *position));

/* The events that reach the viewer, as they are stored, and how soon each is mailed. */
const char *heard_text(const struct played_position *position, struct events events,
		       viewer_t viewer);

/* A copy of the game with a planted fault. */
struct game *game_with(struct arena *arena, const struct game *game,
		       void (*plant)(struct game_rules *rules));

/* A single bit that depends on all of the state, for a planted leak to give away. */
bool secret_bit(struct arena *arena, const struct game_rules *rules,
		const struct game_state *state);

#endif
