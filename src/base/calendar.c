#include "base/calendar.h"

#include <glib.h>
#include <string.h>
#include <time.h>

#define DAYS_IN_WEEK 7

bool time_of_day_read(const char *text, int *minute)
{
	struct tm parts = {0};
	const char *rest = text ? strptime(text, "%H:%M", &parts) : NULL;

	if (!rest || *rest)
		return false;
	*minute = parts.tm_hour * 60 + parts.tm_min;
	return true;
}

static int weekday_named(const char *word)
{
	static const char *const names[DAYS_IN_WEEK] = {
		"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"};

	for (int day = 0; day < DAYS_IN_WEEK; day++)
		if (strlen(word) >= 3 && text_starts(names[day], word))
			return day;
	return -1;
}

bool weekdays_read(struct arena *arena, const char *text, unsigned *weekdays)
{
	struct strings ranges = text_split(arena, text ? text : "", ',');
	unsigned days = 0;

	FOR_EACH (range, ranges) {
		struct strings ends = text_split(arena, *range, '-');
		int day = weekday_named(ends.items[0]),
		    last = weekday_named(ends.items[ends.count - 1]);

		if (ends.count > 2 || day < 0 || last < 0)
			return false;
		for (; day != last; day = (day + 1) % DAYS_IN_WEEK)
			days |= 1U << day;
		days |= 1U << last;
	}
	*weekdays = days;
	return true;
}

int64_t slot_from(const struct slots *slots, int64_t time)
{
	GTimeZone *zone = g_time_zone_new_identifier(slots->zone);

	if (!zone)
		zone = g_time_zone_new_utc();

	/* The wall clock's reading, as if it were UTC: in that form every day has 24 hours. */
	time_t wall =
		time + g_time_zone_get_offset(
			       zone, g_time_zone_find_interval(zone, G_TIME_TYPE_UNIVERSAL, time));
	int64_t slot = time - 1;

	for (int days = 0; slot < time; days++, wall += 24 * 60 * 60) {
		struct tm day;

		gmtime_r(&wall, &day);
		if (!(slots->weekdays & 1U << (day.tm_wday + 6) % DAYS_IN_WEEK))
			continue;
		if (slots->minute != ANY_MINUTE) {
			day.tm_hour = slots->minute / 60;
			day.tm_min = slots->minute % 60;
			day.tm_sec = 0;
		} else if (days == 0) {
			slot = time;
			break;
		}

		GDateTime *moment =
			g_date_time_new(zone, day.tm_year + 1900, day.tm_mon + 1, day.tm_mday,
					day.tm_hour, day.tm_min, day.tm_sec);

		slot = g_date_time_to_unix(moment);
		g_date_time_unref(moment);
	}
	g_time_zone_unref(zone);
	return slot;
}
