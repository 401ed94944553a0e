#include "unit.h"

#include "base/calendar.h"
#include "base/clock.h"

static const char *slot_after(struct arena *arena, const char *utc, int minute,
			      const char *weekdays)
{
	struct slots slots = {"Europe/Warsaw", minute};
	int64_t time;

	assert_true(time_read(utc, NULL, &time));
	assert_true(weekdays_read(arena, weekdays, &slots.weekdays));
	return time_words(arena, slot_from(&slots, time), slots.zone);
}

static void a_skipped_hour_falls_after_the_skip(void **state)
{
	assert_string_equal(slot_after(*state, "2031-03-29 12:00", 150, "mon-sun"),
			    "Sun 30 Mar 2031, 03:00 CEST");
}

static void a_repeated_hour_counts_once(void **state)
{
	assert_contains(slot_after(*state, "2031-10-25 12:00", 150, "mon-sun"),
			"Sun 26 Oct 2031, 02:30");
	assert_string_equal(slot_after(*state, "2031-10-26 01:31", 150, "mon-sun"),
			    "Mon 27 Oct 2031, 02:30 CET");
}

static void weekdays_alone_keep_the_wall_clock(void **state)
{
	assert_string_equal(slot_after(*state, "2031-03-29 12:00", ANY_MINUTE, "tue,thursday"),
			    "Tue 1 Apr 2031, 13:00 CEST");
	assert_string_equal(slot_after(*state, "2031-03-29 12:00", ANY_MINUTE, "fri-mon"),
			    "Sat 29 Mar 2031, 13:00 CET");
}

static void nonsense_is_refused(void **state)
{
	unsigned weekdays;
	int minute;

	assert_false(weekdays_read(*state, "", &weekdays));
	assert_false(weekdays_read(*state, "mon-tue-wed", &weekdays));
	assert_false(weekdays_read(*state, "t", &weekdays));
	assert_false(time_of_day_read("24:00", &minute));
	assert_false(time_of_day_read("9pm", &minute));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(a_skipped_hour_falls_after_the_skip),
		UNIT(a_repeated_hour_counts_once),
		UNIT(weekdays_alone_keep_the_wall_clock),
		UNIT(nonsense_is_refused),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
