/* Diplomacy's bot must play well enough to fill a seat. */
#include "referee/match.h"
#include "unit/unit.h"

#define SEEDS 4
#define FRANCE 3

static struct match start(struct arena *arena, int seed, const char *options)
{
	const char *terms = text_format(arena, "diplomacy players=7 seed=%d %s", seed, options);
	struct match_setup setup;

	assert_null(match_setup_read(arena, NULL, text_words(arena, terms), &setup));
	return match_start(arena, &setup, NULL);
}

static void play_out(struct match *match)
{
	while (!match_is_over(match))
		assert_null(match_let_bots_play(match));
}

/* Counts the facts whose keys begin so, and whose values do. */
static int count(const struct match *match, const char *key, const char *value)
{
	struct facts facts = match->match_setup.game->rules->write(match->arena, match->state);
	int found = 0;

	FOR_EACH (fact, facts)
		found += text_starts(fact->key, key) && text_starts(fact->value, value);
	return found;
}

static void most_neutral_centres_fall_in_the_first_year(void **state)
{
	for (int seed = 1; seed <= SEEDS; seed++) {
		struct match match = start(*state, seed, "years=1");

		play_out(&match);
		assert_in_range(count(&match, "centre ", ""), 22 + 8, 34);
	}
}

static bool has_english_army_abroad(const struct match *match)
{
	struct strings island = text_words(match->arena, "cly edi lon lvp wal yor");
	int abroad = count(match, "unit ", "2 A");

	FOR_EACH (province, island)
		abroad -= count(match, text_format(match->arena, "unit %s", *province), "2 A");
	return abroad > 0;
}

/* Its landings can all bounce, so one game may go without. */
static void england_ships_an_army_abroad(void **state)
{
	int landed = 0;

	for (int seed = 1; seed <= SEEDS; seed++) {
		struct match match = start(*state, seed, "years=3");

		while (!match_is_over(&match) && !has_english_army_abroad(&match))
			assert_null(match_let_bots_play(&match));
		landed += has_english_army_abroad(&match);
	}
	assert_in_range(landed, SEEDS - 1, SEEDS);
}

static void one_bot_outgrows_six_random_seats(void **state)
{
	struct match match = start(*state, 1, "years=4");

	FOR_EACH_SEAT (seat, 7)
		if (seat != FRANCE)
			match.match_setup.random_seats =
				audience_with(match.match_setup.random_seats, seat);
	play_out(&match);
	assert_in_range(count(&match, "centre ", "3"), 8, 34);
}

static void bots_agree_to_a_draw_when_stuck_or_late(void **state)
{
	static const char *const edits[][2] = {{"quiet", "3"}, {"year", "1930"}, {"quiet", "2"}};

	for (size_t i = 0; i < COUNT_OF(edits); i++) {
		struct match match = start(*state, 1, "");
		const struct game_rules *rules = match.match_setup.game->rules;
		struct facts facts = rules->write(*state, match.state);
		const struct message *wrong;

		facts_set(*state, &facts, edits[i][0], edits[i][1]);
		match.state = rules->read(*state, &match.match_setup.setup, &facts, &wrong);
		assert_non_null(match.state);
		assert_null(match_let_bots_play(&match));
		assert_int_equal(count(&match, "ending", "draw"), i < 2);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(most_neutral_centres_fall_in_the_first_year),
		UNIT(england_ships_an_army_abroad),
		UNIT(one_bot_outgrows_six_random_seats),
		UNIT(bots_agree_to_a_draw_when_stuck_or_late),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
