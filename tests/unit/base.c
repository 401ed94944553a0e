#include "unit.h"

#include "base/catalogue.h"
#include "base/chance.h"
#include "base/clock.h"
#include "base/json_writer.h"
#include "base/marks.h"
#include "base/options.h"
#include "games/orders.h"

static void lists_keep_their_items_as_they_grow(void **state)
{
	LIST_OF(int) numbers = {0};

	for (int i = 0; i < 5000; i++)
		PUSH(*state, numbers, i);
	for (int i = 0; i < 5000; i++)
		assert_int_equal(numbers.items[i], i);
}

static void any_bytes_become_text(void **state)
{
	const char bytes[] = "\xef\xbb\xbfone\r\ntwo\rthree\x1b\xff";

	assert_string_equal(text_clean(*state, bytes, sizeof bytes - 1), "one\ntwo\nthree\uFFFD");
}

static void a_text_is_quoted_as_the_library_would(void **state)
{
	const char *const texts[] = {"",          "a = b\n\n", "\"\\n\\/\"",
				     "tab\t\x7f", "Łódź\n",    "\xff\""};

	for (size_t i = 0; i < COUNT_OF(texts); i++) {
		struct buffer quoted = {*state};

		json_put_text(&quoted, NULL, texts[i]);
		assert_string_equal(buffer_text(&quoted),
				    json_write(*state, json_in(*state, json_text(texts[i]))));
	}
}

static void texts_and_ints_are_formatted_as_by_printf(void **state)
{
	assert_string_equal(text_format(*state, "%s", ""), "");
	assert_string_equal(text_format(*state, "%d%s %d, %d.", 0, "%d", INT32_MIN, INT32_MAX),
			    "0%d -2147483648, 2147483647.");
	assert_string_equal(text_format(*state, "%d%% %s %02d", -7, "a", 5), "-7% a 05");
}

static void a_swap_is_one_typo(void **state)
{
	(void)state;
	assert_int_equal(text_distance("bridge", "brigde"), 1);
	assert_int_equal(text_distance("мостик", "мостек"), 1);
	assert_int_equal(text_distance("", "war"), 3);
}

static void facts_are_dropped_by_whole_words(void **state)
{
	struct facts facts;

	assert_null(facts_read(*state, "bomb  war = 7 8\nbombs 4=2\n\n", &facts));
	assert_int_equal(facts_unset(&facts, "bomb"), 1);
	assert_string_equal(facts_write(*state, &facts), "bombs 4 = 2\n");
	assert_non_null(facts_read(*state, "day 3", &facts));
}

static void durations_need_their_units(void **state)
{
	const char *wrong[] = {"", "5", "h", "1x", "-1h", "1h 30m", "99999999999999999999d"};
	int64_t seconds;

	assert_true(duration_read("90m", &seconds));
	assert_string_equal(duration_write(*state, seconds), "1h30m");
	for (size_t i = 0; i < COUNT_OF(wrong); i++)
		assert_false(duration_read(wrong[i], &seconds));
}

static void times_follow_the_zone(void **state)
{
	int64_t time;

	assert_string_equal(zone_find(*state, "europe/WARSAW"), "Europe/Warsaw");
	assert_null(zone_find(*state, "../../../etc/passwd"));
	assert_null(zone_find(*state, "Europe"));
	assert_true(time_read("2027-07-01 21:00", "Europe/Warsaw", &time));
	assert_string_equal(time_words(*state, time, NULL), "Thu 1 Jul 2027, 19:00 UTC");
	assert_false(time_read("2027-02-30 21:00", NULL, &time));
}

static void options_are_checked_and_filled_in(void **state)
{
	const struct option_spec table[] = {{"days", OPTION_NUMBER, "30", 1, 99},
					    {"period", OPTION_DURATION, "1d", 1, DAY},
					    {0}};
	const struct option_spec *tables[] = {table, NULL};
	const char *wrong[] = {"days=0", "days", "days=1 days=2", "nights=3", "period=2d"};
	struct facts options;

	assert_null(options_read(*state, tables, text_words(*state, "Period=90M"), &options));
	assert_string_equal(facts_write(*state, &options), "days = 30\nperiod = 1h30m\n");
	for (size_t i = 0; i < COUNT_OF(wrong); i++)
		assert_non_null(
			options_read(*state, tables, text_words(*state, wrong[i]), &options));
}

static void a_stored_message_is_worded_for_its_reader(void **state)
{
	struct arena *arena = *state;
	const struct message *message =
		MESSAGE(arena, "option.wrong", ARG_SEATS("name", AUDIENCE_OF(1) | AUDIENCE_OF(3)),
			ARG_TIME("value", 0),
			ARG_MESSAGE("takes",
				    MESSAGE(arena, "facts.malformed", ARG_TEXT("line", "{name}"))));
	json_t *stored = json_read(arena, message_to_store(arena, message)->stored_form);
	struct reader reader = {"Asia/Tokyo", text_words(arena, "ann bo")};

	assert_string_equal(message_words(arena, message_from_json(arena, stored), &reader),
			    "The option ann (1), seat 3 takes “{name}” is not a fact. Write KEY = "
			    "VALUE., not “Thu 1 Jan 1970, 09:00 JST”.");
	assert_contains(message_words(arena, MESSAGE(arena, "option.wrong"), NULL), CATALOGUE_GAP);
}

static void streams_are_even_and_apart(void **state)
{
	struct chance chance = {seed_of_number(1), 1}, later = {seed_of_number(1), 2};
	struct stream deck = chance_stream(&chance, "deck"), again = chance_stream(&chance, "deck");
	struct stream dice = chance_stream(&chance, "dice"), next = chance_stream(&later, "deck");
	uint32_t first = stream_below(&deck, UINT32_MAX);
	int seen[6] = {0};

	(void)state;
	assert_int_equal(first, stream_below(&again, UINT32_MAX));
	assert_int_not_equal(first, stream_below(&dice, UINT32_MAX));
	assert_int_not_equal(first, stream_below(&next, UINT32_MAX));
	for (int i = 0; i < 60000; i++)
		seen[stream_below(&dice, 6)]++;
	for (int face = 0; face < 6; face++)
		assert_in_range(seen[face], 9600, 10400);
}

static void marks_and_keys_are_scrubbed(void **state)
{
	assert_string_equal(
		marks_scrub(*state,
			    "a [[/Turn[[turnpost]]post]] t+ABCDEFGHIJKLMNOPQRSTUVWXYZ234567@x"),
		"a [[/Turn…post]] t+…@x");
}

static void typed_orders_are_evened_out(void **state)
{
	struct strings orders = orders_split(*state, " • “Go\u00a0 War”;; Play 1, 2Y. ; e2–e4");

	assert_string_equal(strings_join(*state, orders, "|"), "go war|play 1 2y|e2-e4");
	assert_string_equal(orders_split(*state, "2) train").items[0], "train");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(lists_keep_their_items_as_they_grow),
		UNIT(any_bytes_become_text),
		UNIT(a_text_is_quoted_as_the_library_would),
		UNIT(texts_and_ints_are_formatted_as_by_printf),
		UNIT(a_swap_is_one_typo),
		UNIT(facts_are_dropped_by_whole_words),
		UNIT(durations_need_their_units),
		UNIT(times_follow_the_zone),
		UNIT(options_are_checked_and_filled_in),
		UNIT(a_stored_message_is_worded_for_its_reader),
		UNIT(streams_are_even_and_apart),
		UNIT(marks_and_keys_are_scrubbed),
		UNIT(typed_orders_are_evened_out),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
