/* Moves the stored times of every table. */
#ifndef TURNPOST_STORE_SERVICE_TIME_SHIFT_H
#define TURNPOST_STORE_SERVICE_TIME_SHIFT_H

#include "store/db/db.h"

/* The times between these two, either of which may be infinite. */
struct span {
	instant_t after, before;
};

/*
 * For each kind of time, the ones to move. Those of the last two minutes always stay, and those of
 * the two minutes before the change was noticed.
 */
struct time_shift {
	double seconds;
	struct span stamps;    /* when something happened; none is left in the future */
	struct span waits;     /* when work is due */
	struct span announced; /* when something is to happen, as the players have been told */
	struct span expiries;
	instant_t noticed_at;
};

/* In the rows of these games and of their members. The caller has locked the games. */
void times_shift_games(struct db *db, const struct time_shift *shift, struct ids games);
/* In all other tables. */
void times_shift_rest(struct db *db, const struct time_shift *shift);

#endif
