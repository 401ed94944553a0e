/* Counts of what this process has done since it started. Any thread may add to them. */
#ifndef TURNPOST_BASE_COUNTERS_H
#define TURNPOST_BASE_COUNTERS_H

#include <stdint.h>

enum counter {
	COUNTER_ORDERS_ACCEPTED,
	COUNTER_ORDERS_REFUSED,
	COUNTER_ERRORS,
	COUNTER_WEB_ANSWERED,
	COUNTER_WEB_REFUSED,
	COUNTER_WEB_FAILED,
	COUNTER_WEB_DROPPED,
	COUNTER_ROUND_TRIPS,
	COUNTER_KINDS,
};

void counter_add(enum counter counter);
int64_t counter_read(enum counter counter);

#endif
