/* Moves the stored times of every table. */
#ifndef TURNPOST_STORE_SERVICE_TIME_SHIFT_H
#define TURNPOST_STORE_SERVICE_TIME_SHIFT_H

#include "store/db/db.h"

/* The times between these two, either of which may be infinite. */
struct span {
	instant_t after, before;
};

/* For each kind of time, the ones to move. Those of the last two minutes always stay. */
struct time_shift {
	double seconds;
	struct span stamps;    /* when something happened; none is left in the future */
	struct span waits;     /* when work is due */
	struct span announced; /* when something is to happen, as the players have been told */
	struct span expiries;
};

void times_shift(struct db *db, const struct time_shift *shift);

#endif
