#include "table/play/pace.h"

#include "base/time/calendar.h"
#include "i18n/time_text.h"
#include "table/core/settings.h"

#define HALF_DAY (12 * HOUR)

/* With any other length, the hour would seldom be that of a deadline. */
static bool returns_to_the_hour(int64_t period)
{
	return period % HALF_DAY == 0 || DAY % period == 0;
}

static const struct message *check_lengths(struct arena *arena, const struct outline *outline,
					   const struct facts *settings)
{
	const char *hour = facts_get(settings, "at");
	int64_t usual = option_seconds(settings, "period");
	LIST_OF(int64_t) periods = {0};

	FOR_EACH (phase, outline->phases)
		if (!phase->is_occasional)
			PUSH(arena, periods, phase->period ? phase->period : usual);
	if (!periods.count)
		PUSH(arena, periods, usual);
	FOR_EACH (period, periods) {
		if (!returns_to_the_hour(*period))
			return MESSAGE(arena, "refusal.hour-and-period", ARG_TEXT("hour", hour),
				       ARG_LIST("period", duration_parts(arena, *period)));
		/* The one with fewer slots would be stretched, round after round. */
		if (slot_step(*period) != slot_step(periods.items[0]))
			return MESSAGE(arena, "refusal.hour-and-periods", ARG_TEXT("hour", hour),
				       ARG_LIST("one", duration_parts(arena, periods.items[0])),
				       ARG_LIST("other", duration_parts(arena, *period)));
	}
	return NULL;
}

const struct message *pace_check(struct arena *arena, const struct outline *outline,
				 const struct facts *settings)
{
	bool has_hour = facts_get(settings, "at") != NULL;

	if ((has_hour || facts_get(settings, "weekdays")) &&
	    (outline->timing == UNTIMED || outline->timing == TIMED_BY_POOL))
		return MESSAGE(arena, "refusal.no-period",
			       ARG_TEXT("name", has_hour ? "at" : "weekdays"));
	return has_hour ? check_lengths(arena, outline, settings) : NULL;
}
