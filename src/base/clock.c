#include "base/clock.h"

#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/phrasebook.h"

#define MAX_DURATION (3653 * DAY)
#define ZONE_FOLDER "/usr/share/zoneinfo"

static const struct unit {
	char letter;
	int64_t seconds;
	const char *name; /* a message id */
} units[] = {{'w', 7 * DAY, "duration.weeks"},
	     {'d', DAY, "duration.days"},
	     {'h', HOUR, "duration.hours"},
	     {'m', MINUTE, "duration.minutes"},
	     {'s', 1, "duration.seconds"}};

static int64_t unit_seconds(char letter)
{
	for (size_t i = 0; i < COUNT_OF(units); i++)
		if (units[i].letter == g_ascii_tolower(letter))
			return units[i].seconds;
	return 0;
}

bool duration_read(const char *text, int64_t *seconds)
{
	int64_t total = 0;

	if (!text || !*text)
		return false;
	for (const char *at = text_equal(text, "0") ? "" : text; *at;) {
		char *end;
		long long count = strtoll(at, &end, 10);

		if (!g_ascii_isdigit(*at) || count > MAX_DURATION || !unit_seconds(*end))
			return false;
		total += count * unit_seconds(*end);
		if (total > MAX_DURATION)
			return false;
		at = end + 1;
	}
	*seconds = total;
	return true;
}

const char *duration_write(struct arena *arena, int64_t seconds)
{
	struct buffer text = {arena};

	for (size_t i = 0; i < COUNT_OF(units); i++) {
		if (seconds >= units[i].seconds)
			buffer_format(&text, "%" PRId64 "%c", seconds / units[i].seconds,
				      units[i].letter);
		seconds %= units[i].seconds;
	}
	return text.length ? buffer_text(&text) : "0";
}

struct messages duration_parts(struct arena *arena, int64_t seconds)
{
	struct messages parts = {0};

	for (size_t i = 0; i < COUNT_OF(units) && parts.count < 2; i++) {
		if (seconds >= units[i].seconds || (units[i].seconds == 1 && !parts.count))
			PUSH(arena, parts,
			     MESSAGE(arena, units[i].name,
				     ARG_NUMBER("n", seconds / units[i].seconds)));
		seconds %= units[i].seconds;
	}
	return parts;
}

static const char *entry_named(struct arena *arena, const char *folder, const char *name)
{
	GDir *entries = g_dir_open(folder, 0, NULL);
	const char *entry, *found = NULL;

	if (!entries)
		return NULL;
	while (!found && (entry = g_dir_read_name(entries)))
		if (g_ascii_strcasecmp(entry, name) == 0)
			found = text_format(arena, "%s/%s", folder, entry);
	g_dir_close(entries);
	return found;
}

/* Walking the folder, which never lists "..", keeps a user's text from naming any other file. */
const char *zone_find(struct arena *arena, const char *name)
{
	struct strings parts = text_split(arena, name, '/');
	const char *path = ZONE_FOLDER;

	if (g_ascii_strcasecmp(name, "UTC") == 0)
		return "UTC";
	FOR_EACH (part, parts)
		if (!(path = entry_named(arena, path, *part)))
			return NULL;
	if (strchr(name, '.') || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
		return NULL;

	GTimeZone *zone = g_time_zone_new_identifier(path);

	if (!zone)
		return NULL;
	g_time_zone_unref(zone);
	return path + strlen(ZONE_FOLDER "/");
}

static GTimeZone *open_zone(const char *name)
{
	GTimeZone *zone = name ? g_time_zone_new_identifier(name) : NULL;

	return zone ? zone : g_time_zone_new_utc();
}

bool time_read(const char *text, const char *zone, int64_t *time)
{
	struct tm parts = {0};
	const char *rest = strptime(text, "%Y-%m-%d", &parts);

	if (!rest || !*rest || !strchr(" Tt", *rest))
		return false;
	rest = strptime(rest + 1, "%H:%M", &parts);
	if (!rest || *rest)
		return false;

	GTimeZone *rules = open_zone(zone);
	GDateTime *moment = g_date_time_new(rules, parts.tm_year + 1900, parts.tm_mon + 1,
					    parts.tm_mday, parts.tm_hour, parts.tm_min, 0);

	g_time_zone_unref(rules);
	if (!moment)
		return false;
	*time = g_date_time_to_unix(moment);
	g_date_time_unref(moment);
	return true;
}

/* The number counts from 1. */
static const char *name_from(struct arena *arena, const char *id, int number)
{
	const char *list = phrase_find(language_in_use(), id, 1);
	struct strings names = text_words(arena, list ? list : phrase_find(ENGLISH, id, 1));

	return (size_t)number <= names.count ? names.items[number - 1] : "";
}

const char *time_words(struct arena *arena, int64_t time, const char *zone)
{
	GTimeZone *rules = open_zone(zone);
	GDateTime *universal = g_date_time_new_from_unix_utc(time);
	GDateTime *local = g_date_time_to_timezone(universal, rules);
	const char *words = text_format(
		arena, "%s %d %s %d, %02d:%02d %s",
		name_from(arena, "date.weekdays", g_date_time_get_day_of_week(local)),
		g_date_time_get_day_of_month(local),
		name_from(arena, "date.months", g_date_time_get_month(local)),
		g_date_time_get_year(local), g_date_time_get_hour(local),
		g_date_time_get_minute(local), g_date_time_get_timezone_abbreviation(local));

	g_date_time_unref(local);
	g_date_time_unref(universal);
	g_time_zone_unref(rules);
	return words;
}
