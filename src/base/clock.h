/* Durations and times as people write and read them. The time now is the database's. */
#ifndef TURNPOST_BASE_CLOCK_H
#define TURNPOST_BASE_CLOCK_H

#include "base/message.h"

/* Unix seconds, with a fraction; 0 stands for none. */
typedef double instant_t;

#define MINUTE INT64_C(60)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)

/* Reads "0", "90s", "10m", "24h", "3d", "1w" or a run such as "1h30m", up to ten years. */
MUST_CHECK bool duration_read(const char *text, int64_t *seconds);
const char *duration_write(struct arena *arena, int64_t seconds);
/* Its two largest units, for a reader. */
struct messages duration_parts(struct arena *arena, int64_t seconds);

/* Returns the zone's proper spelling ("Europe/Warsaw"), whatever the letter case, or NULL. */
const char *zone_find(struct arena *arena, const char *name);

/* Reads "2027-01-31 21:00", with a space or a T, as a time in the zone (NULL for UTC). */
MUST_CHECK bool time_read(const char *text, const char *zone, int64_t *time);

/* "Sun 31 Jan 2027, 21:00 CET" */
const char *time_words(struct arena *arena, int64_t time, const char *zone);

#endif
