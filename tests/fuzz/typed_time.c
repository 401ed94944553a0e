/* Durations, times of day, weekdays and moments, as anyone might type them. */
#include "i18n/typed_time.h"

#include <inttypes.h>

#include "fuzz.h"
#include "i18n/time_text.h"

#define NOW 1930000000

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena *arena = arena_new();
	const char *text = text_clean(arena, (const char *)data, size);
	struct typed_moment moment;
	int64_t seconds, again;
	unsigned weekdays;
	int minute;

	if (duration_read(text, &seconds)) {
		REQUIRE(seconds >= 0 && seconds <= 3660 * DAY);
		REQUIRE(duration_read(text_format(arena, "%" PRId64 "s", seconds), &again));
		REQUIRE(again == seconds);
	}
	if (time_of_day_read(text, &minute))
		REQUIRE(minute >= 0 && minute < 24 * 60);
	if (weekdays_read(arena, text, &weekdays))
		REQUIRE(weekdays > 0 && weekdays < 1U << 7);
	if (moment_read(arena, text, NULL, NOW, &moment) && moment.is_whole_day)
		REQUIRE(moment.time % DAY == 0);
	arena_free(arena);
	return 0;
}
