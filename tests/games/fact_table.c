/* The table of facts, on a small game of its own. */
#include "games/kit/fact_table.h"
#include "unit/unit.h"

#define FACT_ROOT struct race
#define SEATS 2
#define SURFACES 2

struct bet {
	const char *name;
	int stake;
	bool is_paid;
};

struct race {
	int laps, lap, weather;
	seat_t leader;
	uint8_t lead;
	set_t winners;
	struct {
		int square, tyres[SURFACES];
		bool is_lame;
	} runners[SEATS + 1];
	LIST_OF(struct bet) bets;
	int flag;
};

static const char *const weathers[] = {"dry", "light rain", NULL};
static const char *const surfaces[SURFACES] = {"road", "mud"};

FACT_LIMIT(last_lap, ROOT->laps);
FACT_TEST(is_over, ROOT->lap == ROOT->laps);
FACT_TEST(is_even, fact_number(cursor) % 2 == 0);

static bool read_flag(struct fact_cursor *cursor)
{
	return fact_take(cursor, &cursor->key, AS_NUMBER(1, 60), &ROOT->flag) &&
	       fact_take_word(&cursor->value, "up");
}

static void write_flag(const struct fact_cursor *cursor)
{
	if (!ROOT->flag)
		return;
	fact_put(cursor, "up");
	fact_end(cursor, text_format(cursor->arena, "flag %d", ROOT->flag));
}

static const struct fact_row runner_rows[] = {
	{"at SEAT", AT_EACH(runners, .square), AS_NUMBER(0, 60), REQUIRED},
	{"lame SEAT", AT_EACH(runners, .is_lame), AS_YES},
	{"tyres SEAT SURFACE", AT_EACH_2(runners, .tyres, ), AS_NUMBER(0, 4),
	 .each = AS_WORD(surfaces, 0, SURFACES - 1), .check = is_even},
	{0},
};

static const struct fact_row bet_rows[] = {
	{"bet N", IN(struct bet, name), AS_TEXT},
	{"bet N stake", IN(struct bet, stake), AS_NUMBER(1, 100)},
	{"bet N paid stake", IN(struct bet, is_paid), AS_YES},
	{0},
};

static const struct fact_row rows[] = {
	{"laps", AT(laps), AS_NUMBER(1, 20), REQUIRED},
	{"lap", AT(lap), AS(1, .last = last_lap), REQUIRED},
	{"winners", AT(winners), AS_SEATS(.zero = "none"), REQUIRED, .when = is_over,
	 .accept = is_over},
	{"weather", AT(weather), AS_WORD(weathers, 0, 1), IF_IN_RANGE},
	{"leader", AT(leader), AS_SEAT()},
	{"+ by", AT(lead), AS_NUMBER(0, 59)},
	{.each = AS_SEAT(.plain = true), .rows = runner_rows},
	EACH_ITEM(bets, bet_rows),
	{"flag SQUARE", BY_FUNCTIONS(read_flag, write_flag)},
	{0},
};

static const struct fact_table table = {rows, .in_order = true};

static const char least[] = "laps = 12\nlap = 3\nat 1 = 0\nat 2 = 0\n";
static const char whole[] = "laps = 12\n"
			    "lap = 12\n"
			    "winners = 1 2\n"
			    "weather = light rain\n"
			    "leader = 2 by 15\n"
			    "at 1 = 7\n"
			    "lame 1 = yes\n"
			    "tyres 1 mud = 2\n"
			    "at 2 = 22\n"
			    "tyres 2 road = 4\n"
			    "bet 1 = first past the post\n"
			    "bet 1 stake = 10\n"
			    "bet 2 = both\n"
			    "bet 2 paid stake = yes\n"
			    "flag 30 = up\n";

static struct facts facts_of(struct arena *arena, const char *text)
{
	struct facts facts;

	assert_null(facts_read(arena, text, &facts));
	return facts;
}

static const char *written(struct arena *arena, const struct race *race)
{
	struct facts facts = fact_table_write(arena, &table, race, SEATS, NULL);

	return facts_write(arena, &facts);
}

static struct fact_faults faults_of(struct arena *arena, const struct fact_table *used,
				    const char *text)
{
	struct facts facts = facts_of(arena, text);

	return fact_table_read(arena, used, NEW(arena, struct race), SEATS, NULL, &facts);
}

static void facts_are_written_in_the_order_of_the_table(void **state)
{
	struct bet bets[] = {{"first past the post", 10}, {"both", .is_paid = true}};
	struct race race = {12,
			    12,
			    1,
			    2,
			    15,
			    ONLY(1) | ONLY(2),
			    {[1] = {7, {0, 2}, true}, [2] = {22, {4, 0}}},
			    {bets, 2},
			    30};

	assert_string_equal(written(*state, &race), whole);
}

static void presence_decides_what_is_left_out(void **state)
{
	struct race race = {12, 3, .weather = 2};

	assert_string_equal(written(*state, &race), least);
	race = (struct race){3, 3};
	assert_contains(written(*state, &race), "lap = 3\nwinners = none\nweather = dry\nat 1");
}

static void facts_are_read_in_any_order(void **state)
{
	struct facts facts = facts_of(*state, whole);
	uint32_t seed = 1;

	for (int time = 0; time < 50; time++) {
		struct race race = {0};

		for (size_t i = 1; i < facts.count; i++) {
			seed = seed * 1664525 + 1013904223;

			struct fact *other = &facts.items[(seed >> 16) % (i + 1)], kept = *other;

			*other = facts.items[i];
			facts.items[i] = kept;
		}

		struct fact_faults faults =
			fact_table_read(*state, &table, &race, SEATS, NULL, &facts);

		assert_null(faults.wrong);
		assert_null(faults.missing);
		assert_string_equal(written(*state, &race), whole);
	}
}

static void a_wrong_fact_is_named_with_its_row(void **state)
{
	static const struct {
		const char *line, *row;
		bool in_value;
	} cases[] = {
		{"speed = 3", NULL},
		{"la = 3", NULL},
		{"lap 1 = 3", "lap"},
		{"at = 3", "at SEAT"},
		{"at 3 = 3", "at SEAT"},
		{"at 01 = 3", "at SEAT"},
		{"at 1 1 = 3", "at SEAT"},
		{"tyres 1 ice = 2", "tyres SEAT SURFACE"},
		{"winners = 1", "winners"},
		{"bet 2 = a gap", "bet N"},
		{"bet 1 stake = 5", "bet N stake"},
		{"bet 99999999999 = far", "bet N"},
		{"flag 3 4 = up", "flag SQUARE"},
		{"lap = 13", "lap", true},
		{"at 1 = 61", "at SEAT", true},
		{"at 1 = -1", "at SEAT", true},
		{"at 1 = 6 1", "at SEAT", true},
		{"lame 1 = no", "lame SEAT", true},
		{"weather = light", "weather", true},
		{"weather = dryer", "weather", true},
		{"leader = 1", "leader", true},
		{"leader = 1 5", "leader", true},
		{"tyres 1 mud = 3", "tyres SEAT SURFACE", true},
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct fact_faults faults = faults_of(
			*state, &table, text_format(*state, "%s%s", least, cases[i].line));

		if (!faults.wrong || !text_starts(cases[i].line, faults.wrong->key) ||
		    !text_equal(faults.row ? faults.row->key : NULL, cases[i].row) ||
		    faults.in_value != cases[i].in_value)
			fail_msg("%s", cases[i].line);
	}
}

static void the_first_missing_fact_is_named(void **state)
{
	assert_null(faults_of(*state, &table, least).missing);
	assert_string_equal(faults_of(*state, &table, "").missing, "laps");
	assert_string_equal(faults_of(*state, &table, "laps = 2\nlap = 1\nat 1 = 0").missing,
			    "at 2");
	assert_string_equal(faults_of(*state, &table, "laps = 2\nlap = 2").missing, "winners");
}

static void of_several_faults_the_cause_is_named(void **state)
{
	const char *text = "speed = 3\nlap = 3\nlaps = 21";

	assert_string_equal(faults_of(*state, &table, text).wrong->key, "laps");
	assert_string_equal(faults_of(*state, &(struct fact_table){rows}, text).wrong->key,
			    "speed");
}

static const char *lower(struct arena *arena, const char *text)
{
	return text_lower(arena, text);
}

static void keys_and_values_are_tidied_first(void **state)
{
	assert_non_null(faults_of(*state, &table, "Weather = DRY").wrong);
	assert_null(faults_of(*state, &(struct fact_table){rows, .tidy = lower}, "Weather = DRY")
			    .wrong);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(facts_are_written_in_the_order_of_the_table),
		UNIT(presence_decides_what_is_left_out),
		UNIT(facts_are_read_in_any_order),
		UNIT(a_wrong_fact_is_named_with_its_row),
		UNIT(the_first_missing_fact_is_named),
		UNIT(of_several_faults_the_cause_is_named),
		UNIT(keys_and_values_are_tidied_first),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
