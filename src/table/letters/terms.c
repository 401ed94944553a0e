#include "table/letters/terms.h"

#include "base/time/calendar.h"
#include "i18n/time_text.h"
#include "table/core/settings.h"

struct outline table_outline(const struct table *table)
{
	return game_outline(table->arena, table->game, &table->setup);
}

int terms_room(const struct game *game, const struct outline *outline)
{
	return outline->hides_sizes || !outline->sizes.count
		       ? game->max_seats
		       : outline->sizes.items[outline->sizes.count - 1];
}

const struct message *terms_size(struct arena *arena, const struct outline *outline)
{
	if (outline->hides_sizes || !outline->sizes.count)
		return MESSAGE(arena, "terms.size-unsaid");
	if (outline->sizes.count == 1)
		return MESSAGE(arena, "terms.size", ARG_NUMBER("n", outline->sizes.items[0]));
	return MESSAGE(arena, "terms.sizes",
		       ARG_MESSAGE("sizes", sizes_words(arena, outline->sizes)));
}

static const struct message *and_then(struct arena *arena, const struct message *one,
				      const struct message *other)
{
	return MESSAGE(arena, "roll.both", ARG_MESSAGE("one", one), ARG_MESSAGE("other", other));
}

static const struct message *phase_lengths(struct arena *arena, const struct outline *outline,
					   int64_t usual)
{
	struct messages regular = {0}, occasional = {0};
	int64_t first = usual;
	bool are_alike = true;

	FOR_EACH (phase, outline->phases) {
		int64_t period = phase->period ? phase->period : usual;
		struct messages *list = phase->is_occasional ? &occasional : &regular;

		first = phase == outline->phases.items ? period : first;
		are_alike &= period == first;
		PUSH_MESSAGE(arena, *list, "terms.phase", ARG_MESSAGE("phase", phase->name),
			     ARG_LIST("period", duration_parts(arena, period)));
	}

	const struct message *lengths =
		are_alike ? MESSAGE(arena, "terms.period",
				    ARG_LIST("period", duration_parts(arena, first)))
			  : MESSAGE(arena, "terms.periods", ARG_LIST("phases", regular));

	return occasional.count ? and_then(arena, lengths,
					   MESSAGE(arena, "terms.occasional",
						   ARG_LIST("phases", occasional)))
				: lengths;
}

static const struct message *terms_pace(struct arena *arena, const struct outline *outline,
					const struct facts *settings)
{
	const char *hour = facts_get(settings, "at"), *weekdays = facts_get(settings, "weekdays");
	int64_t pool = settings_pool(settings, outline->timing);
	const struct message *pool_words =
		MESSAGE(arena, "terms.pool", ARG_LIST("pool", duration_parts(arena, pool)));

	if (outline->timing == UNTIMED)
		return MESSAGE(arena, "terms.untimed");
	if (outline->timing == TIMED_BY_POOL)
		return pool_words;

	int64_t usual = option_seconds(settings, "period");
	int64_t own = outline->phases.count ? outline->phases.items[0].period : 0;
	int64_t step = slot_step(own ? own : usual);
	const struct message *pace = phase_lengths(arena, outline, usual);

	if (hour)
		pace = and_then(arena, pace,
				MESSAGE(arena, step == DAY ? "terms.hour" : "terms.hours",
					ARG_TEXT("hour", hour),
					ARG_TEXT("zone", facts_get(settings, "zone")),
					ARG_LIST("step", duration_parts(arena, step))));
	if (weekdays)
		pace = and_then(arena, pace,
				MESSAGE(arena, "terms.weekdays", ARG_TEXT("days", weekdays)));
	return pool ? and_then(arena, pace, pool_words) : pace;
}

const struct message *terms_talk(struct arena *arena, const struct game *game,
				 const struct facts *settings)
{
	static const char *const ids[] = {[PRESS_OFF] = "terms.press-off",
					  [PRESS_PUBLIC] = "terms.press-public",
					  [PRESS_UNSIGNED] = "terms.press-unsigned"};
	const char *id = ids[settings_press(arena, game, settings)];
	const struct message *press = id ? MESSAGE(arena, id) : NULL;

	if (!settings_are_anonymous(arena, game, settings))
		return press;

	const struct message *anonymous = MESSAGE(arena, "terms.anonymous");

	return press ? and_then(arena, anonymous, press) : anonymous;
}

const struct message *terms_of_play(struct arena *arena, const struct game *game,
				    const struct outline *outline, const struct facts *settings)
{
	const struct message *pace = terms_pace(arena, outline, settings),
			     *talk = terms_talk(arena, game, settings);

	return talk ? and_then(arena, pace, talk) : pace;
}
