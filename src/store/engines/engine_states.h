/* An engine's state/ after each of the latest turns, as engine/state_archive.h packs it. */
#ifndef TURNPOST_STORE_ENGINES_ENGINE_STATES_H
#define TURNPOST_STORE_ENGINES_ENGINE_STATES_H

#include <stdio.h>

#include "store/db/db.h"

/* So many turns can be rolled back. */
#define TURNS_OF_STATE_KEPT 30

/* Drops the states of later turns, which a rollback has undone. Returns its SHA-256, in hex. */
const char *engine_state_save(struct db *db, int64_t game_id, int turn, FILE *archive);

/* Adds the state that this turn starts from, if there is one, to the archive. */
MUST_CHECK bool engine_state_load(struct db *db, int64_t game_id, int turn, FILE *archive);
bool engine_state_is_kept(struct db *db, int64_t game_id, int turn);

#endif
