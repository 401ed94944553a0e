#include "table/core/settings.h"

#include <string.h>

#include "i18n/language.h"
#include "i18n/time_text.h"

#define YEAR (365 * DAY)
/* Where the rules ask for a pool and the game master gave none. */
#define PERIODS_IN_A_POOL 20

const struct option_spec table_options[] = {
	{"period", OPTION_DURATION, "1d", 1, YEAR, .help = "option.period"},
	{"settle", OPTION_DURATION, "10m", 0, YEAR, .help = "option.settle"},
	{"early", OPTION_WORD, "on", .words = "on off", .help = "option.early"},
	{"at", OPTION_TIME_OF_DAY, NULL, .help = "option.at"},
	{"weekdays", OPTION_WEEKDAYS, NULL, .help = "option.weekdays"},
	{"grace", OPTION_DURATION, "0", 0, YEAR, .help = "option.grace"},
	{"remind", OPTION_DURATION, "6h", 0, YEAR, .help = "option.remind"},
	{"pool", OPTION_DURATION, "0", 0, YEAR, .help = "option.pool"},
	{"recovery", OPTION_DURATION, "1h30m", 0, YEAR, .help = "option.recovery"},
	{"misses", OPTION_NUMBER, "2", 1, 1000, .help = "option.misses"},
	{"absence", OPTION_WORD, "pass", .words = "pass pause bot", .help = "option.absence"},
	{"away", OPTION_NUMBER, "14", 0, 365, .help = "option.away"},
	{"digest", OPTION_DURATION, NULL, 0, YEAR, .help = "option.digest"},
	{"zone", OPTION_ZONE, "UTC", .help = "option.zone"},
	{"language", OPTION_WORD, "en", .words = LANGUAGE_CODES, .help = "option.language"},
	{"entry", OPTION_WORD, "invitation", .words = "invitation open", .help = "option.entry"},
	{PRESS_SETTING, OPTION_WORD, NULL, .words = "on unsigned public off",
	 .help = "option.press"},
	{ANONYMOUS_SETTING, OPTION_WORD, NULL, .words = "on off", .help = "option.anonymous"},
	{DICE_SETTING, OPTION_WORD, NULL, .words = "on off", .help = "option.dice"},
	{ALLIANCES_SETTING, OPTION_WORD, NULL, .words = "master players off",
	 .help = "option.alliances"},
	{NEWSPAPER_SETTING, OPTION_WORD, NULL, .words = "on off", .help = "option.newspaper"},
	{"seating", OPTION_WORD, "drawn", .words = "drawn listed", .help = "option.seating"},
	{"blind", OPTION_WORD, "off", .words = "on off", .help = "option.blind"},
	{"seed", OPTION_NUMBER, NULL, 0, INT64_MAX, .help = "option.seed"},
	{0},
};

const char *settings_choice(struct arena *arena, const struct game *game,
			    const struct facts *settings, const char *name)
{
	const char *chosen = facts_get(settings, name);

	if (chosen || !game->usual_settings)
		return chosen;

	struct strings words = text_words(arena, game->usual_settings);

	FOR_EACH (word, words)
		if (text_starts(*word, name) && (*word)[strlen(name)] == '=')
			return *word + strlen(name) + 1;
	return NULL;
}

enum press settings_press(struct arena *arena, const struct game *game,
			  const struct facts *settings)
{
	const char *word = settings_choice(arena, game, settings, PRESS_SETTING);

	return text_equal(word, "off")        ? PRESS_OFF
	       : text_equal(word, "public")   ? PRESS_PUBLIC
	       : text_equal(word, "unsigned") ? PRESS_UNSIGNED
					      : PRESS_PRIVATE;
}

bool settings_are_anonymous(struct arena *arena, const struct game *game,
			    const struct facts *settings)
{
	return text_equal(settings_choice(arena, game, settings, ANONYMOUS_SETTING), "on");
}

int64_t settings_pool(const struct facts *settings, enum timing timing)
{
	int64_t pool = option_seconds(settings, "pool");

	if (!pool && timing == TIMED_BY_POOL)
		return PERIODS_IN_A_POOL * option_seconds(settings, "period");
	return timing == TIMED_BY_PERIOD || timing == UNTIMED ? 0 : pool;
}
