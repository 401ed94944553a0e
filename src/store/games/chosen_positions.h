/* The facts that a game is to start from. They are secret, as its options are not. */
#ifndef TURNPOST_STORE_GAMES_CHOSEN_POSITIONS_H
#define TURNPOST_STORE_GAMES_CHOSEN_POSITIONS_H

#include "store/db/db.h"

void chosen_position_add(struct db *db, int64_t game_id, const char *facts);
/* Returns NULL if the game has none. */
const char *chosen_position_load(struct db *db, int64_t game_id);

#endif
