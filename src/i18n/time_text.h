/* Durations and times as people read them. The time now is the database's. */
#ifndef TURNPOST_I18N_TIME_TEXT_H
#define TURNPOST_I18N_TIME_TEXT_H

#include "base/time/instant.h"
#include "base/time/zone.h"
#include "i18n/message.h"

struct duration_unit {
	char letter;
	int64_t seconds;
	const char *name, *typed; /* message ids: how it is shown, and the ways to type it */
};

/* The largest comes first. It ends at one with no letter. */
extern const struct duration_unit duration_units[];

/* As "1h30m". */
const char *duration_write(struct arena *arena, int64_t seconds);
/* Its two largest units, for a reader. */
struct messages duration_parts(struct arena *arena, int64_t seconds);

/* "Sun 31 Jan 2027, 21:00 CET". With a zone that cannot be found, it says so. */
const char *time_words(struct arena *arena, int64_t time, const char *zone);
/* "Sun 21:00". */
const char *time_words_in_week(struct arena *arena, int64_t time, const char *zone);
/* Its parts: "Sun 31 Jan 2027" and "21:00". */
const char *date_words(struct arena *arena, int64_t time, const char *zone);
const char *hour_words(struct arena *arena, int64_t time, const char *zone);

#endif
