#include "i18n/language.h"

#include <glib.h>
#include <string.h>

#include "base/text.h"

static int english_form(int64_t n)
{
	return n != 1;
}

static bool is_few(int64_t n)
{
	return n % 10 >= 2 && n % 10 <= 4 && (n % 100 < 12 || n % 100 > 14);
}

static int russian_form(int64_t n)
{
	if (n % 10 == 1 && n % 100 != 11)
		return 0;
	return is_few(n) ? 1 : 2;
}

static int polish_form(int64_t n)
{
	if (n == 1)
		return 0;
	return is_few(n) ? 1 : 2;
}

const struct language languages[] = {
	{"en", "English", english_form},
	{"ru", "Русский", russian_form},
	{"pl", "Polski", polish_form},
	{0},
};

static _Thread_local const struct language *in_use = ENGLISH;

const struct language *language_find(const char *code)
{
	for (const struct language *language = languages; language->code; language++)
		if (text_equal(language->code, code))
			return language;
	return NULL;
}

const struct language *language_preferred(struct arena *arena, const char *header)
{
	struct strings ranges = text_split(arena, header ? header : "", ',');
	const struct language *best = NULL;
	double best_weight = 0;

	FOR_EACH (each, ranges) {
		const char *range =
			arena_adopt(arena, g_strstrip(g_ascii_strdown(*each, -1)), g_free);
		const char *given = strstr(range, "q=");
		double weight = given ? g_ascii_strtod(given + strlen("q="), NULL) : 1;
		const struct language *language =
			language_find(text_slice(arena, range, strcspn(range, "-; ")));

		if (language && weight > best_weight) {
			best = language;
			best_weight = weight;
		}
	}
	return best;
}

const struct language *language_in_use(void)
{
	return in_use;
}

const struct language *language_use(const struct language *language)
{
	const struct language *previous = in_use;

	in_use = language ? language : ENGLISH;
	return previous;
}
