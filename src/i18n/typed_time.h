/* The one reader of durations and times as people type them, in any of our languages. */
#ifndef TURNPOST_I18N_TYPED_TIME_H
#define TURNPOST_I18N_TYPED_TIME_H

#include "base/text.h"

/*
 * Reads "0", "90m", "1h30m", "2 days", "an hour", "1,5 часа" and the like, up to ten years. Fails
 * for a number with no unit, and for one that could be read two ways, such as "1,500".
 */
MUST_CHECK bool duration_read(const char *text, int64_t *seconds);

/* Reads "21:00", "9:30", "9pm", "9.30 p.m.", "noon" and the like as a minute of the day. */
MUST_CHECK bool time_of_day_read(const char *text, int *minute);

/* Reads days and ranges, such as "mon-fri" or "sat, sun". Monday is bit 0. */
MUST_CHECK bool weekdays_read(struct arena *arena, const char *text, unsigned *weekdays);

struct typed_moment {
	int64_t time;
	bool is_whole_day; /* only a day was named, and the time is its start */
};

/*
 * Reads a day, a time of day or both, in the zone (NULL for UTC), or a duration from now. A day is
 * "2027-01-31", "31.01.2027", "today", "tomorrow" or a weekday. What could be any of several days
 * is the first that lies ahead.
 */
MUST_CHECK bool moment_read(struct arena *arena, const char *text, const char *zone, int64_t now,
			    struct typed_moment *moment);

#endif
