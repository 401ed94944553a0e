/*
 * Seeded random games, of every game in the registry, for a test to look at. With TOUR_GAME set in
 * the environment, only of that game; with TOUR_ONCE, one of each itinerary.
 */
#ifndef TURNPOST_TESTS_GAMES_TOUR_H
#define TURNPOST_TESTS_GAMES_TOUR_H

#include "referee/match.h"

/* A phase with most of its sheets in, a turn or half of one, or the end of a game. */
struct stop {
	struct arena *arena; /* freed after the visit */
	const struct game *game;
	const struct game_setup *setup;
	const struct game_state *state;
	struct chance chance;
	struct events events; /* those that led here */
	struct stream *whim;
};

/*
 * Seats send a bot's sheet, a random mix from their menus, or nothing; in turns, a random move.
 * Each itinerary is played the given number of times.
 */
void tour(int times, void (*visit)(const struct stop *stop));

/* The public, each seat, then the game master; returns false after the last. */
bool next_viewer(const struct stop *stop, viewer_t *viewer);
#define BEFORE_ALL_VIEWERS (-1)

struct pace pace_at(const struct stop *stop);
bool is_awaited(const struct stop *stop, seat_t seat);

/* Tries orders on a state that is the caller's own. */
enum outcome try_orders(const struct stop *stop, struct game_state *state, seat_t seat,
			struct strings orders, struct refusal *refusal);

/* One choice or none from each menu, with random values. It need not be legal. */
struct strings random_orders(struct arena *arena, struct menus menus, struct stream *whim);

/* A copy made through facts. */
struct game_state *copy_state(const struct stop *stop, const struct game_state *state);

const char *state_text(const struct stop *stop, const struct game_state *state);
const char *view_text(const struct stop *stop, const struct game_state *state, viewer_t viewer);

/* Whom the viewer can talk to. */
const char *voice_text(const struct stop *stop, const struct game_view *view);

/* All of a viewer's briefing and menus in words, one message to a line. */
const char *worded_view(const struct stop *stop, const struct game_view *view);

#endif
