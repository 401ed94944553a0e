/* Counts of what this process has done since it started. Any thread may add to them. */
#ifndef TURNPOST_BASE_TALLY_H
#define TURNPOST_BASE_TALLY_H

#include <stdint.h>

enum tally {
	TALLY_ORDERS_ACCEPTED,
	TALLY_ORDERS_REFUSED,
	TALLY_ERRORS,
	TALLY_WEB_ANSWERED,
	TALLY_WEB_REFUSED,
	TALLY_WEB_FAILED,
	TALLY_WEB_DROPPED,
	TALLY_ROUND_TRIPS,
	TALLY_KINDS,
};

void tally_add(enum tally tally);
int64_t tally_read(enum tally tally);

#endif
