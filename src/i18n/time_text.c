#include "i18n/time_text.h"

#include <glib.h>
#include <inttypes.h>

#include "i18n/po_file.h"

const struct duration_unit duration_units[] = {
	{'w', 7 * DAY, "duration.weeks", "typed.weeks"},
	{'d', DAY, "duration.days", "typed.days"},
	{'h', HOUR, "duration.hours", "typed.hours"},
	{'m', MINUTE, "duration.minutes", "typed.minutes"},
	{'s', 1, "duration.seconds", "typed.seconds"},
	{0},
};

const char *duration_write(struct arena *arena, int64_t seconds)
{
	struct buffer text = {arena};

	for (const struct duration_unit *unit = duration_units; unit->letter; unit++) {
		if (seconds >= unit->seconds)
			buffer_format(&text, "%" PRId64 "%c", seconds / unit->seconds,
				      unit->letter);
		seconds %= unit->seconds;
	}
	return text.length ? buffer_text(&text) : "0";
}

struct messages duration_parts(struct arena *arena, int64_t seconds)
{
	struct messages parts = {0};

	for (const struct duration_unit *unit = duration_units; unit->letter && parts.count < 2;
	     unit++) {
		if (seconds >= unit->seconds || (unit->seconds == 1 && !parts.count))
			PUSH_MESSAGE(arena, parts, unit->name,
				     ARG_NUMBER("n", seconds / unit->seconds));
		seconds %= unit->seconds;
	}
	return parts;
}

static const char *phrase(const char *id)
{
	const char *text = phrase_find(language_in_use(), id, 1);

	return text ? text : phrase_find(ENGLISH, id, 1);
}

/* The number counts from 1. */
static const char *name_from(struct arena *arena, const char *id, int number)
{
	struct strings names = text_words(arena, phrase(id));

	return (size_t)number <= names.count ? names.items[number - 1] : "";
}

static const char *zone_words(struct arena *arena, const char *zone,
			      const struct zone_reading *reading)
{
	if (reading->source != ZONE_MISSING)
		return reading->abbreviation;
	return text_format(arena, "%s (%s %s)", reading->abbreviation, phrase("date.zone-missing"),
			   zone);
}

static GDateTime *wall_clock(int64_t time, const char *zone)
{
	return g_date_time_new_from_unix_utc(time + zone_at(zone, time).offset);
}

const char *date_words(struct arena *arena, int64_t time, const char *zone)
{
	g_autoptr(GDateTime) wall = wall_clock(time, zone);

	return text_format(arena, "%s %d %s %d",
			   name_from(arena, "date.weekdays", g_date_time_get_day_of_week(wall)),
			   g_date_time_get_day_of_month(wall),
			   name_from(arena, "date.months", g_date_time_get_month(wall)),
			   g_date_time_get_year(wall));
}

const char *hour_words(struct arena *arena, int64_t time, const char *zone)
{
	g_autoptr(GDateTime) wall = wall_clock(time, zone);

	return text_format(arena, "%02d:%02d", g_date_time_get_hour(wall),
			   g_date_time_get_minute(wall));
}

const char *time_words(struct arena *arena, int64_t time, const char *zone)
{
	struct zone_reading reading = zone_at(zone, time);

	return text_format(arena, "%s, %s %s", date_words(arena, time, zone),
			   hour_words(arena, time, zone), zone_words(arena, zone, &reading));
}

const char *time_words_in_week(struct arena *arena, int64_t time, const char *zone)
{
	g_autoptr(GDateTime) wall =
		g_date_time_new_from_unix_utc(time + zone_at(zone, time).offset);

	return text_format(arena, "%s %02d:%02d",
			   name_from(arena, "date.weekdays", g_date_time_get_day_of_week(wall)),
			   g_date_time_get_hour(wall), g_date_time_get_minute(wall));
}
