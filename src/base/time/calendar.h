/* Times that fall on a wall clock's hour and on chosen weekdays, across daylight saving. */
#ifndef TURNPOST_BASE_TIME_CALENDAR_H
#define TURNPOST_BASE_TIME_CALENDAR_H

#include <time.h>

#include "base/text.h"

/* Monday is bit 0. */
#define EVERY_WEEKDAY 0x7fU
#define ANY_MINUTE (-1)

struct slots {
	const char *zone;
	int minute; /* of the day, or ANY_MINUTE */
	unsigned weekdays;
	int64_t step; /* seconds from one slot to the next, as slot_step gives them; 0 for a day */
};

/* The widest spacing of slots that is the same every day, and that this period is a multiple of. */
int64_t slot_step(int64_t period);

/* The wall clock's reading, as if it were UTC: in that form every day has 24 hours. */
int64_t wall_clock_at(const char *zone, int64_t time);

/* Fails for a date that the calendar does not have. */
MUST_CHECK bool time_on_date(const char *zone, const struct tm *date, int minute, int64_t *time);

/*
 * The first slot at or after this time. An hour that the clocks skip falls just after the skip, and
 * one that they repeat counts once.
 */
int64_t slot_from(const struct slots *slots, int64_t time);

#endif
