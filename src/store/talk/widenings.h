/* When talk came to reach someone new in the middle of a phase, which keeps no other history. */
#ifndef TURNPOST_STORE_GAMES_WIDENINGS_H
#define TURNPOST_STORE_GAMES_WIDENINGS_H

#include "base/seat.h"
#include "store/db/db.h"

/* Each is a set of seats. */
struct widening {
	audience_t say, team; /* that command of theirs reaches someone new */
	audience_t moved;     /* they are in a channel that they were not in */
	audience_t holder;    /* they have changed hands */
	audience_t
		silenced; /* they may write for a few, though all heard them as the phase opened */
};

void widening_add(struct db *db, int64_t game_id, int64_t phase_id, struct widening widening);

/* All from that phase on, or from the one before it if a restore has lost it. */
struct widening widenings_since(struct db *db, int64_t game_id, int64_t phase_id);

#endif
