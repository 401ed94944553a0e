#include "base/time/zone.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <unicode/ucal.h>
#include <unicode/ustring.h>

#define LONGEST_NAME 64

/* ICU has more names of three letters, which mislead: its BST is in Bangladesh. */
#define SHORT_NAMES "CET EET EST GMT HST MET MST PRC ROC ROK UCT WET"

struct icu_name {
	UChar units[LONGEST_NAME + 1];
};

static const char *system_folder(void)
{
	const char *folder = g_getenv("TZDIR");

	return folder && *folder == '/' ? folder : "/usr/share/zoneinfo";
}

static GTimeZone *open_system_zone(const char *name)
{
	g_autofree char *path = g_build_filename(system_folder(), name, NULL);

	return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_time_zone_new_identifier(path) : NULL;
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
static const char *find_in_system(struct arena *arena, const char *name)
{
	struct strings parts = text_split(arena, name, '/');
	const char *path = system_folder();

	FOR_EACH (part, parts)
		if (!(path = entry_named(arena, path, *part)))
			return NULL;

	const char *spelling = path + strlen(path) - strlen(name);
	g_autoptr(GTimeZone) zone = strchr(name, '.') ? NULL : open_system_zone(spelling);

	return zone ? spelling : NULL;
}

static const char *find_in_icu(struct arena *arena, const char *name)
{
	UErrorCode status = U_ZERO_ERROR;
	UEnumeration *names = ucal_openTimeZones(&status);
	const char *found;

	while ((found = uenum_next(names, NULL, &status)) && g_ascii_strcasecmp(found, name) != 0)
		continue;
	found = found ? text_copy(arena, found) : NULL;
	uenum_close(names);
	if (found && strlen(found) == 3 && !strings_contain(text_words(arena, SHORT_NAMES), found))
		return NULL;
	return found;
}

const char *zone_find(struct arena *arena, const char *name)
{
	if (g_ascii_strcasecmp(name, "UTC") == 0)
		return "UTC";

	const char *found = find_in_system(arena, name);

	return found ? found : find_in_icu(arena, name);
}

/* All the names of one zone have the same canonical one. */
static bool find_canonical(const char *name, struct icu_name *canonical)
{
	UErrorCode status = U_ZERO_ERROR;
	struct icu_name wide = {0};
	UBool is_known = false;

	*canonical = (struct icu_name){0};
	u_strFromUTF8(wide.units, LONGEST_NAME, NULL, name, -1, &status);
	ucal_getCanonicalTimeZoneID(wide.units, -1, canonical->units, LONGEST_NAME, &is_known,
				    &status);
	return U_SUCCESS(status) && is_known;
}

/* The canonical name may itself be one that the system has dropped, as Asia/Calcutta is. */
static GTimeZone *open_synonym(const struct icu_name *canonical)
{
	UErrorCode status = U_ZERO_ERROR;
	UEnumeration *names = ucal_openTimeZones(&status);
	GTimeZone *zone = NULL;
	struct icu_name other;

	for (const char *name; !zone && (name = uenum_next(names, NULL, &status));)
		if (find_canonical(name, &other) && u_strcmp(other.units, canonical->units) == 0)
			zone = open_system_zone(name);
	uenum_close(names);
	return zone;
}

static struct zone_reading read_system_zone(GTimeZone *zone, int64_t time)
{
	int interval = g_time_zone_find_interval(zone, G_TIME_TYPE_UNIVERSAL, time);
	struct zone_reading reading = {ZONE_FROM_SYSTEM, g_time_zone_get_offset(zone, interval)};

	g_strlcpy(reading.abbreviation, g_time_zone_get_abbreviation(zone, interval),
		  sizeof reading.abbreviation);
	return reading;
}

static struct zone_reading read_icu_zone(const struct icu_name *name, int64_t time)
{
	UErrorCode status = U_ZERO_ERROR;
	UCalendar *calendar = ucal_open(name->units, -1, "", UCAL_GREGORIAN, &status);

	ucal_setMillis(calendar, (UDate)time * 1000, &status);

	int offset = (ucal_get(calendar, UCAL_ZONE_OFFSET, &status) +
		      ucal_get(calendar, UCAL_DST_OFFSET, &status)) /
		     1000;
	struct zone_reading reading = {ZONE_FROM_ICU, offset};

	ucal_close(calendar);
	if (U_FAILURE(status))
		return (struct zone_reading){ZONE_MISSING, 0, "UTC"};
	g_snprintf(reading.abbreviation, sizeof reading.abbreviation, "UTC%c%02d:%02d",
		   offset < 0 ? '-' : '+', abs(offset) / 3600, abs(offset) / 60 % 60);
	return reading;
}

struct zone_reading zone_at(const char *name, int64_t time)
{
	if (!name || text_equal(name, "UTC"))
		return (struct zone_reading){ZONE_FROM_SYSTEM, 0, "UTC"};

	g_autoptr(GTimeZone) zone = open_system_zone(name);
	struct icu_name canonical;

	if (zone)
		return read_system_zone(zone, time);
	if (!find_canonical(name, &canonical))
		return (struct zone_reading){ZONE_MISSING, 0, "UTC"};
	zone = open_synonym(&canonical);
	return zone ? read_system_zone(zone, time) : read_icu_zone(&canonical, time);
}
