#include "i18n/typed_time.h"

#include <glib.h>
#include <string.h>
#include <time.h>

#include "base/time/calendar.h"
#include "i18n/po_file.h"
#include "i18n/time_text.h"

#define MAX_DURATION (3653 * DAY)
#define MAX_DIGITS 9
#define LONGEST_TEXT 200
#define DAYS_IN_WEEK 7
#define DIGITS "0123456789"

static const char *const weekday_ids[DAYS_IN_WEEK] = {
	"typed.monday", "typed.tuesday",  "typed.wednesday", "typed.thursday",
	"typed.friday", "typed.saturday", "typed.sunday"};

/* Whether the catalogue's entry lists this word, which is in lower case, in any language. */
static bool is_listed(const char *id, const char *word, size_t length)
{
	for (const struct language *language = languages; language->code; language++) {
		for (const char *at = phrase_find(language, id, 1); at && *at;) {
			size_t size = strcspn(at, " ");

			if (size == length && memcmp(at, word, length) == 0)
				return true;
			at += size + (at[size] == ' ');
		}
	}
	return false;
}

static const char *skip_gaps(const char *at)
{
	while (g_unichar_isspace(g_utf8_get_char(at)) || (*at == ',' && !g_ascii_isdigit(at[1])))
		at = g_utf8_next_char(at);
	return at;
}

static size_t word_length(const char *word)
{
	const char *end = word;

	while (g_unichar_isalpha(g_utf8_get_char(end)))
		end = g_utf8_next_char(end);
	return end - word;
}

/* Moves past the next word if the entry lists it, with the full stop of an abbreviation. */
static bool take_word(const char **at, const char *id)
{
	size_t length = word_length(*at);

	if (!length || !is_listed(id, *at, length))
		return false;
	*at = skip_gaps(*at + length + ((*at)[length] == '.'));
	return true;
}

static void skip_fillers(const char **at)
{
	for (*at = skip_gaps(*at); take_word(at, "typed.fillers");)
		continue;
}

static int64_t take_unit(const char **at)
{
	for (const struct duration_unit *unit = duration_units; unit->letter; unit++) {
		/* Stored durations are read on every turn, and need no catalogue. */
		if (**at == unit->letter && word_length(*at) == 1) {
			*at = skip_gaps(*at + 1);
			return unit->seconds;
		}
	}
	for (const struct duration_unit *unit = duration_units; unit->letter; unit++)
		if (take_word(at, unit->typed))
			return unit->seconds;
	return 0;
}

static int64_t take_digits(const char **at)
{
	int64_t number = 0;

	for (; g_ascii_isdigit(**at); ++*at)
		number = number * 10 + (**at - '0');
	return number;
}

/* In hundredths, or -1. Three digits after the mark could be thousands as well as decimals. */
static int64_t take_count(const char **at)
{
	if (strspn(*at, DIGITS) > MAX_DIGITS)
		return -1;
	if (g_ascii_isdigit(**at)) {
		int64_t hundredths = 100 * take_digits(at);
		size_t decimals = **at == '.' || **at == ',' ? strspn(*at + 1, DIGITS) : 0;

		if (decimals > 2)
			return -1;
		if (decimals) {
			++*at;
			hundredths += take_digits(at) * (decimals == 1 ? 10 : 1);
		}
		*at = skip_gaps(*at);
		return hundredths;
	}

	bool is_half = take_word(at, "typed.half");

	/* A unit by itself is one of them, as in "на час", but a stray letter is not. */
	if (take_word(at, "typed.one") || is_half || g_utf8_strlen(*at, word_length(*at)) > 2)
		return is_half ? 50 : 100;
	return -1;
}

static bool read_lowered_duration(const char *at, int64_t *seconds)
{
	int64_t total = 0, last_unit = INT64_MAX;

	if (text_equal(at, "0")) {
		*seconds = 0;
		return true;
	}
	do {
		skip_fillers(&at);

		bool has_digits = g_ascii_isdigit(*at);
		int64_t hundredths = take_count(&at), unit = take_unit(&at);

		/* In "2 days hours" and "an hour a day", the later unit is no part of a sum. */
		if (hundredths < 0 || !unit || (!has_digits && last_unit != INT64_MAX))
			return false;
		total += hundredths * unit / 100;
		last_unit = unit;
	} while (*at && total <= MAX_DURATION);
	*seconds = total;
	return total <= MAX_DURATION;
}

/* Returns NULL for text that is too long to be a time, or no text. The caller frees it. */
static char *lowered(const char *text)
{
	if (!text || strlen(text) > LONGEST_TEXT || !g_utf8_validate(text, -1, NULL))
		return NULL;
	return g_strstrip(g_utf8_strdown(text, -1));
}

bool duration_read(const char *text, int64_t *seconds)
{
	char *lower = lowered(text);
	int64_t total;
	bool is_read = lower && read_lowered_duration(lower, &total);

	if (is_read)
		*seconds = total;
	g_free(lower);
	return is_read;
}

/* Takes "am", "p.m." or "вечера", and returns the hours that it adds, or -1 if none follows. */
static int take_half_of_day(const char **at)
{
	if (text_starts(*at, "a.m") || text_starts(*at, "p.m")) {
		int hours = **at == 'p' ? 12 : 0;

		*at = skip_gaps(*at + strlen("a.m") + ((*at)[3] == '.'));
		return hours;
	}
	return take_word(at, "typed.am") ? 0 : take_word(at, "typed.pm") ? 12 : -1;
}

/* Returns the minute of the day, or -1. */
static int take_time_of_day(const char **at)
{
	size_t digits = strspn(*at, DIGITS);

	if (digits < 1 || digits > 2)
		return take_word(at, "typed.noon")       ? 12 * 60
		       : take_word(at, "typed.midnight") ? 0
							 : -1;

	int64_t hour = take_digits(at), minute = 0;
	bool has_minutes = (**at == ':' || **at == '.') && strspn(*at + 1, DIGITS) == 2;

	if (has_minutes) {
		++*at;
		minute = take_digits(at);
	}
	*at = skip_gaps(*at);

	int half = take_half_of_day(at);

	/* A bare "9" could be either half of the day. */
	if (hour > 23 || minute > 59 || (half < 0 && !has_minutes && hour <= 12) ||
	    (half == 0 && hour > 12) || (half == 12 && !hour))
		return -1;
	return (int)((half < 0 ? hour : hour % 12 + half) * 60 + minute);
}

bool time_of_day_read(const char *text, int *minute)
{
	char *lower = lowered(text);
	const char *at = lower ? lower : "";

	skip_fillers(&at);

	int read = take_time_of_day(&at);
	bool is_read = read >= 0 && !*at;

	if (is_read)
		*minute = read;
	g_free(lower);
	return is_read;
}

static int take_weekday(const char **at)
{
	for (int day = 0; day < DAYS_IN_WEEK; day++)
		if (take_word(at, weekday_ids[day]))
			return day;
	return -1;
}

bool weekdays_read(struct arena *arena, const char *text, unsigned *weekdays)
{
	const char *at = text ? arena_adopt(arena, lowered(text), g_free) : NULL;
	unsigned days = 0;

	for (; at && *at; skip_fillers(&at)) {
		int day = take_weekday(&at), last = day;

		if (g_unichar_type(g_utf8_get_char(at)) == G_UNICODE_DASH_PUNCTUATION) {
			at = skip_gaps(g_utf8_next_char(at));
			last = take_weekday(&at);
		} else if (take_word(&at, "typed.until")) {
			last = take_weekday(&at);
		}
		if (day < 0 || last < 0)
			return false;
		for (; day != last; day = (day + 1) % DAYS_IN_WEEK)
			days |= 1U << day;
		days |= 1U << last;
	}
	if (days)
		*weekdays = days;
	return days != 0;
}

/* A day as it was named: by its date, or else by the weekdays that it may fall on. */
struct typed_day {
	struct tm date;
	bool has_date;
	unsigned weekdays;
};

static bool take_date(const char **at, struct tm *date)
{
	static const char *const forms[] = {"%Y-%m-%d", "%d.%m.%Y"};

	for (size_t i = 0; i < COUNT_OF(forms); i++) {
		const char *rest = strptime(*at, forms[i], date);

		if (rest && date->tm_year >= 100) {
			*at = rest + (*rest == 't' && g_ascii_isdigit(rest[1]));
			return true;
		}
	}
	return false;
}

static bool take_day(const char **at, time_t wall_clock, struct typed_day *day)
{
	bool is_tomorrow = take_word(at, "typed.tomorrow");
	int weekday;

	if (is_tomorrow || take_word(at, "typed.today")) {
		wall_clock += is_tomorrow ? DAY : 0;
		day->has_date = gmtime_r(&wall_clock, &day->date);
	} else if ((weekday = take_weekday(at)) >= 0) {
		day->weekdays = 1U << weekday;
	} else {
		day->has_date = take_date(at, &day->date);
	}
	skip_fillers(at);
	return day->has_date || day->weekdays;
}

bool moment_read(struct arena *arena, const char *text, const char *zone, int64_t now,
		 struct typed_moment *moment)
{
	const char *at = arena_adopt(arena, lowered(text), g_free);
	time_t wall_clock = (time_t)wall_clock_at(zone, now);
	struct typed_day day = {0};
	int64_t seconds;

	if (!at)
		return false;
	take_word(&at, "typed.until");
	skip_fillers(&at);
	if (read_lowered_duration(at, &seconds)) {
		*moment = (struct typed_moment){now + seconds};
		return true;
	}

	bool has_day = take_day(&at, wall_clock, &day), is_whole_day = has_day && !*at;
	int minute = is_whole_day ? 0 : take_time_of_day(&at);

	skip_fillers(&at);
	if (!has_day)
		take_day(&at, wall_clock, &day);
	if (minute < 0 || *at)
		return false;
	*moment = (struct typed_moment){.is_whole_day = is_whole_day};
	if (day.has_date)
		return time_on_date(zone, &day.date, minute, &moment->time);
	moment->time = slot_from(
		&(struct slots){zone, minute, day.weekdays ? day.weekdays : EVERY_WEEKDAY},
		now + 1);
	return true;
}
