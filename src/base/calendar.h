/* Times that fall on a wall clock's hour and on chosen weekdays, across daylight saving. */
#ifndef TURNPOST_BASE_CALENDAR_H
#define TURNPOST_BASE_CALENDAR_H

#include "base/text.h"

/* Monday is bit 0. */
#define EVERY_WEEKDAY 0x7fU
#define ANY_MINUTE (-1)

struct slots {
	const char *zone;
	int minute; /* of the day, or ANY_MINUTE */
	unsigned weekdays;
};

/* Reads "21:00" or "9:30" as a minute of the day. */
MUST_CHECK bool time_of_day_read(const char *text, int *minute);

/* Reads days and ranges, such as "mon-fri" or "sat,sun,wed". */
MUST_CHECK bool weekdays_read(struct arena *arena, const char *text, unsigned *weekdays);

/*
 * The first slot at or after this time. An hour that the clocks skip falls just after the skip, and
 * one that they repeat counts once.
 */
int64_t slot_from(const struct slots *slots, int64_t time);

#endif
