/* Loading games whole, any number in one round trip. */
#ifndef TURNPOST_STORE_GAMES_LOADING_H
#define TURNPOST_STORE_GAMES_LOADING_H

#include "store/games/record.h"

enum locking {
	LOCK_NONE,
	LOCK_IN_TURN, /* waits for whoever has the game */
	LOCK_IF_FREE, /* passes over a game that someone else has */
};

struct stored_game {
	struct game_row row;
	struct members members;
	struct event_rows latest_events; /* the last few, if the game is locked */
};

NAMED_LIST(stored_games, struct stored_game);

/* Leaves out any that there is no such game for. */
struct stored_games games_load(struct db *db, struct ids ids, enum locking locking);
/* Fails if someone else keeps the game locked for a fifth of a second. */
MUST_CHECK bool game_lock_soon(struct db *db, int64_t id);
/* Returns NULL if it is not among them. */
struct stored_game *stored_game_find(struct stored_games games, int64_t id);

/* Everyone who is or was in the game, in order of joining. */
struct members members_load(struct db *db, int64_t game_id);

#endif
