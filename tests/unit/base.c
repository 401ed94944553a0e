#include <string.h>

#include "unit.h"

#include "games/kit/orders.h"
#include "i18n/format.h"
#include "i18n/language.h"
#include "i18n/time_text.h"
#include "i18n/typed_time.h"
#include "model/letter.h"
#include "model/mail_markers.h"
#include "model/options.h"
#include "model/random.h"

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

/* Queued letters are merged by a hash of these bytes, so the order of the members matters too. */
static void a_letter_is_stored_as_the_first_release_stored_it(void **state)
{
	static const char stored[] =
		"{\"version\":1,\"kind\":\"turn\",\"zone\":\"UTC\",\"subject\":{\"id\":\"s\"},"
		"\"unread\":[\"a/\\\"b\\\"\\n\",\"Łódź\\t\"],"
		"\"news\":[{\"id\":\"n\",\"with\":{\"z\":\"\",\"n\":-3,\"who\":{\"seats\":[1,3]},"
		"\"at\":{\"time\":5000000000},\"o\":{\"orders\":\"go\"},\"l\":[{\"id\":\"i\"}]}}],"
		"\"game\":{\"name\":\"g\",\"seats\":3,\"options\":\"\",\"nicks\":[\"ann\"],"
		"\"view\":\"a = b\\n\"},\"teaches\":true}";
	struct letter letter;

	assert_true(letter_read(*state, stored, &letter));

	/* It gains the rules version, which the first release did not store. */
	const char *rest = strstr(stored, "\"seats\":3");

	assert_string_equal(letter_write(*state, &letter),
			    text_format(*state, "%.*s\"rules_version\":1,%s", (int)(rest - stored),
					stored, rest));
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
	const char *wrong[] = {"", "5", "h", "1x", "-1h", "1 5h", "99999999999999999999d"};
	int64_t seconds;

	assert_true(duration_read("90m", &seconds));
	assert_string_equal(duration_write(*state, seconds), "1h30m");
	for (size_t i = 0; i < COUNT_OF(wrong); i++)
		assert_false(duration_read(wrong[i], &seconds));
}

static void times_follow_the_zone(void **state)
{
	struct typed_moment moment;

	assert_string_equal(zone_find(*state, "europe/WARSAW"), "Europe/Warsaw");
	assert_null(zone_find(*state, "../../../etc/passwd"));
	assert_null(zone_find(*state, "Europe"));
	assert_true(moment_read(*state, "2027-07-01 21:00", "Europe/Warsaw", 0, &moment));
	assert_string_equal(time_words(*state, moment.time, NULL), "Thu 1 Jul 2027, 19:00 UTC");
	assert_false(moment_read(*state, "2027-02-30 21:00", NULL, 0, &moment));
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
		MESSAGE(arena, "option.wrong", ARG_SEATS("name", audience_with(AUDIENCE_OF(1), 3)),
			ARG_TIME("value", 0),
			ARG_MESSAGE("takes",
				    MESSAGE(arena, "facts.malformed", ARG_TEXT("line", "{name}"))));
	json_t *stored = json_read(arena, message_write(arena, message));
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

static void only_what_is_ours_is_scrubbed(void **state)
{
	const char *others =
		"https://drive.google.com/file/d/1BxiMVsaXRAanFMdKvBdBZjgmUUqptlbs74OgvE2upms "
		"Donaudampfschifffahrtsgesellschaftskapitaen turnpost_fan";

	assert_string_equal(marks_scrub(*state, others), others);
	assert_string_equal(marks_scrub(*state, "a [[/Turn[[turnpost]]post]] [[KEY:abc]] [[key:…]] "
						"turnpost_0123456789abcdef0123456789abcdef."),
			    "a [[/Turn…post]] … … ….");
}

static void the_reader_is_you(void **state)
{
	struct reader ann = {.nicks = {(const char *[]){"ann", "bob"}, 2}, .seat = 1};
	const struct message *own = MESSAGE(*state, "vorcept.event.skipped", ARG_SEAT("seat", 1));
	const struct message *both = MESSAGE(*state, "roll.awaited",
					     ARG_SEATS("seats", audience_with(AUDIENCE_OF(1), 2)));

	assert_string_equal(message_words(*state, own, &ann),
			    "You have no legal action and lose the turn.");
	assert_string_equal(message_words(*state, own, NULL),
			    "Seat 1 has no legal action and loses the turn.");
	assert_string_equal(message_words(*state, both, &ann),
			    "The phase is waiting for you, bob (2).");
	language_use(language_find("ru"));
	assert_string_equal(message_words(*state, both, &ann), "Кого ждём: вас, bob (2).");
	language_use(language_find("pl"));
	assert_string_equal(message_words(*state, own, &ann),
			    "Nie masz dozwolonej akcji i tracisz turę.");
	ann.seat = 2;
	assert_string_equal(message_words(*state, own, &ann),
			    "ann (1) nie ma dozwolonej akcji i traci turę.");
	language_use(NULL);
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
		UNIT(a_letter_is_stored_as_the_first_release_stored_it),
		UNIT(a_swap_is_one_typo),
		UNIT(facts_are_dropped_by_whole_words),
		UNIT(durations_need_their_units),
		UNIT(times_follow_the_zone),
		UNIT(options_are_checked_and_filled_in),
		UNIT(a_stored_message_is_worded_for_its_reader),
		UNIT(streams_are_even_and_apart),
		UNIT(only_what_is_ours_is_scrubbed),
		UNIT(the_reader_is_you),
		UNIT(typed_orders_are_evened_out),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
