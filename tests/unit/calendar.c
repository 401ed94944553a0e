#include "unit.h"

#include "base/time/calendar.h"
#include "i18n/time_text.h"
#include "i18n/typed_time.h"

static const char *slot_after(struct arena *arena, const char *utc, int minute,
			      const char *weekdays)
{
	struct slots slots = {"Europe/Warsaw", minute};
	struct typed_moment moment;

	assert_true(moment_read(arena, utc, NULL, 0, &moment));
	assert_true(weekdays_read(arena, weekdays, &slots.weekdays));
	return time_words(arena, slot_from(&slots, moment.time), slots.zone);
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

static void slots_divide_the_day_as_the_period_does(void **state)
{
	static const struct {
		int64_t period;
		const char *utc, *slot;
	} cases[] = {
		{12 * HOUR, "2031-03-27 20:01", "Fri 28 Mar 2031, 09:00 CET"},
		{36 * HOUR, "2031-03-28 08:00", "Fri 28 Mar 2031, 09:00 CET"},
		{8 * HOUR, "2031-03-28 04:01", "Fri 28 Mar 2031, 13:00 CET"},
		{2 * DAY, "2031-03-27 20:01", "Fri 28 Mar 2031, 21:00 CET"},
		{12 * HOUR, "2031-03-28 20:01", "Mon 31 Mar 2031, 09:00 CEST"},
		{90, "2031-03-28 22:59", "Mon 31 Mar 2031, 00:00 CEST"},
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct slots slots = {"Europe/Warsaw", 21 * 60, .step = slot_step(cases[i].period)};
		struct typed_moment moment;

		assert_true(moment_read(*state, cases[i].utc, NULL, 0, &moment));
		assert_true(weekdays_read(*state, "mon-fri", &slots.weekdays));
		assert_string_equal(time_words(*state, slot_from(&slots, moment.time), slots.zone),
				    cases[i].slot);
	}
}

static void nonsense_is_refused(void **state)
{
	unsigned weekdays;
	int minute;

	assert_false(weekdays_read(*state, "", &weekdays));
	assert_false(weekdays_read(*state, "mon-tue-wed", &weekdays));
	assert_false(weekdays_read(*state, "t", &weekdays));
	assert_false(time_of_day_read("24:00", &minute));
	assert_false(time_of_day_read("9", &minute));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(a_skipped_hour_falls_after_the_skip),
		UNIT(a_repeated_hour_counts_once),
		UNIT(weekdays_alone_keep_the_wall_clock),
		UNIT(slots_divide_the_day_as_the_period_does),
		UNIT(nonsense_is_refused),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
