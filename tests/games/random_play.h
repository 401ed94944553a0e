/*
 * Seeded random games, of every game in the registry, for a test to look at. With ONLY_GAME set in
 * the environment, only of that game; with PLAY_ONCE, one of each set-up.
 */
#ifndef TURNPOST_TESTS_GAMES_RANDOM_PLAY_H
#define TURNPOST_TESTS_GAMES_RANDOM_PLAY_H

#include "referee/match.h"

/* A phase with most of its sheets in, a turn or half of one, or the end of a game. */
struct played_position {
	struct arena *arena; /* freed once it has been inspected */
	const struct game *game;
	const struct game_setup *setup;
	const struct game_state *state;
	struct chance chance;
	struct events events; /* those that led here */
	struct stream *bot_random;
};

/* The registry's games and the example scripts, or the one that ONLY_GAME names; NULL before and
 * after them. */
const struct game *next_game(const struct game *previous);
#define FOR_EACH_GAME(game)                                                                        \
	for (const struct game *game = next_game(NULL); (game); (game) = next_game(game))

/*
 * Plays each set-up that game_setups.inc has for the game's id the given number of times. Seats
 * send a bot's sheet, a random mix from their menus, or nothing; in turns, a random move. Returns
 * the number of positions inspected.
 */
int play_game_at_random(const struct game *game, int times,
			void (*inspect)(const struct played_position *position));

/* Plays every game. It is for an `inspect` that checks something at any position. */
void play_at_random(int times, void (*inspect)(const struct played_position *position));

/* A check that may find nothing to look at is counted by game, so that no game passes unseen. */
#define assert_some(game, count)                                                                   \
	do {                                                                                       \
		if (!(count))                                                                      \
			fail_msg("%s: %s is 0", (game)->id, #count);                               \
	} while (0)

/* The public, each seat, then the game master; returns false after the last. */
bool next_viewer(const struct played_position *position, viewer_t *viewer);
#define BEFORE_ALL_VIEWERS (-1)

struct phase_info phase_info_at(const struct played_position *position);
bool is_awaited(const struct played_position *position, seat_t seat);

/* Tries orders on a state that is the caller's own. */
enum outcome try_orders(const struct played_position *position, struct game_state *state,
			seat_t seat, struct strings orders, struct refusal *refusal);

/* One choice or none from each menu, with random values. It need not be legal. */
struct strings random_orders(struct arena *arena, struct menus menus, struct stream *bot_random);

/* A copy made through facts. */
struct game_state *copy_state(const struct played_position *position,
			      const struct game_state *state);

const char *state_text(const struct played_position *position, const struct game_state *state);
const char *view_text(const struct played_position *position, const struct game_state *state,
		      viewer_t viewer);

/* Whom the viewer can talk to. */
const char *talk_channels_text(const struct played_position *position,
			       const struct game_view *view);

/* All of a viewer's briefing and menus in words, one message to a line. */
const char *worded_view(const struct played_position *position, const struct game_view *view);

#endif
