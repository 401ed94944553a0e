#include "base/time/calendar.h"

#include <glib.h>

#include "base/time/instant.h"
#include "base/time/zone.h"

#define DAYS_IN_WEEK 7

int64_t wall_clock_at(const char *zone, int64_t time)
{
	return time + zone_at(zone, time).offset;
}

/* For a reading that the clocks repeat, the later time; for one that they skip, the skip's end. */
static int64_t time_of_wall_clock(const char *zone, int64_t wall)
{
	int64_t by_new_offset = wall - zone_at(zone, wall + DAY).offset;

	if (wall_clock_at(zone, by_new_offset) == wall)
		return by_new_offset;

	int64_t before = by_new_offset, after = wall - zone_at(zone, wall - DAY).offset;

	if (wall_clock_at(zone, after) == wall)
		return after;
	while (after - before > 1) {
		int64_t middle = before + (after - before) / 2;

		if (wall_clock_at(zone, middle) < wall)
			before = middle;
		else
			after = middle;
	}
	return after;
}

bool time_on_date(const char *zone, const struct tm *date, int minute, int64_t *time)
{
	g_autoptr(GDateTime) wall = g_date_time_new_utc(date->tm_year + 1900, date->tm_mon + 1,
							date->tm_mday, minute / 60, minute % 60, 0);

	if (wall)
		*time = time_of_wall_clock(zone, g_date_time_to_unix(wall));
	return wall != NULL;
}

int64_t slot_step(int64_t period)
{
	int64_t step = DAY;

	while (period) {
		int64_t rest = step % period;

		step = period;
		period = rest;
	}
	return step;
}

static bool is_on_weekday(const struct slots *slots, time_t wall)
{
	struct tm day;

	gmtime_r(&wall, &day);
	return slots->weekdays & 1U << (day.tm_wday + 6) % DAYS_IN_WEEK;
}

int64_t slot_from(const struct slots *slots, int64_t time)
{
	int64_t wall = wall_clock_at(slots->zone, time), step = DAY;

	if (slots->minute != ANY_MINUTE) {
		step = slots->step ? slots->step : DAY;
		wall -= (wall - slots->minute * MINUTE) % step;
	} else if (is_on_weekday(slots, wall)) {
		return time;
	}
	while (!is_on_weekday(slots, wall) || time_of_wall_clock(slots->zone, wall) < time)
		wall += step;
	return time_of_wall_clock(slots->zone, wall);
}
