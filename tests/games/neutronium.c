/* What Neutronium's scripts cannot see: draws, refused positions, reports and clicks. */
#include "games/kit/orders.h"
#include "games/neutronium_match.h"
#include "i18n/format.h"
#include "unit/unit.h"

static const char *shown_before_the_roll(struct match *match)
{
	struct arena *arena = match->arena;
	struct chance fixed = {seed_of_number(1)};
	struct stream bot_random = chance_stream(&fixed, "bot");
	struct refusal refusal;

	set_facts(match, "segment 2a = 1 3\nsegment 2c = 2 1\n");
	assert_false(
		match_apply(match, 1, orders_split(arena, "move 3 2a 2c then 4a"), NULL, &refusal));
	send_sheet(match, 1, orders_split(arena, "move 3 2a 2c then 2b"));

	struct facts facts = nt_views.facts(arena, view_of(match, 1));

	return text_format(
		arena, "%s%s%s%s%s", facts_write(arena, &facts), briefing_of(match, 1),
		message_words(arena, refusal.reason, NULL), clicked(match, "2a 2c armies-3"),
		strings_join(arena, nt_views.bot(arena, view_of(match, 1), &bot_random), ";"));
}

static void the_seed_shows_only_once_the_round_resolves(void **state)
{
	const char *first = NULL;
	int wins = 0, seeds = 20;

	for (int seed = 1; seed <= seeds; seed++) {
		struct match match = begin(
			*state,
			text_format(*state, "players=2 races=iit,mito universes=4 seed=%d", seed));
		const char *shown = shown_before_the_roll(&match);

		first = first ? first : shown;
		assert_string_equal(shown, first);
		match_resolve(&match, NULL);
		wins += board_of(&match)->ground[SEGMENT_AT(2, PART_OUTER)].holder == 1;
	}
	assert_in_range(wins, 1, seeds - 1);
}

static void races_and_variant_cards_are_drawn(void **state)
{
	unsigned races = 0, with_terano = 0, without = 0;

	for (int seed = 0; seed < 60; seed++) {
		struct match match =
			begin(*state, text_format(*state, "players=2 universes=6 seed=%d", seed));
		const struct nt_board *board = board_of(&match);

		races |= 1U << board->empires[1].race;
		*(nt_seat_of(board, TERANO) ? &with_terano : &without) |= 1U << board->variant;
	}
	assert_int_equal(nt_size(races), RACES);
	assert_int_equal(without, 1U << TERRAIN | 1U << MOMENTUM | 1U << STACK);
	assert_int_equal(with_terano, without | 1U << DIPLOMACY);
}

static void bad_options_and_positions_are_refused(void **state)
{
	static const char *const options[] = {
		"races=iit",     "races=iit,iit", "races=iit,elf", "races=iit,mito,asters",
		"universes=4,1", "universes=1,1", "universes=14",  "universes=1,,2",
	};
	static const struct fact changes[] = {
		{"segment 4c", "1 1"},     {"segment 0a", "1 4"},
		{"segment 0a", "3 1"},     {"port 1a", "yes"},
		{"port 2b", "yes"},        {"shared 1a", "1"},
		{"race 1", "mito"},        {"home 1", "4"},
		{"tech 1", "1"},           {"universe", "2"},
		{"universe", "6"},         {"variant", "stack"},
		{"phase", "over"},         {"dice", "7"},
		{"sheet 1", "research"},   {"nn 01", "5"},
		{"step 1", "1 0a 4c won"},
	};
	struct arena *arena = *state;
	struct match match = begin(arena, "players=2 races=iit,mito");
	const struct game_rules *rules = match.match_setup.game->rules;

	for (size_t i = 0; i < COUNT_OF(options); i++) {
		const char *terms = text_format(arena, "neutronium players=2 %s", options[i]);
		struct match_setup match_setup;

		assert_null(match_setup_read(arena, NULL, text_words(arena, terms), &match_setup));
		assert_non_null(game_check_setup(arena, match_setup.game, &match_setup.setup));
	}
	for (size_t i = 0; i < COUNT_OF(changes); i++) {
		struct facts facts = rules->write(arena, match.state);
		const struct message *wrong = NULL;

		facts_set(arena, &facts, changes[i].key, changes[i].value);
		assert_null(rules->read(arena, &match.match_setup.setup, &facts, &wrong));
		assert_null(strstr(message_words(arena, wrong, NULL), CATALOGUE_GAP));
	}
}

static const char *heard(struct arena *arena, struct events events, viewer_t viewer)
{
	struct buffer text = {arena};

	FOR_EACH (event, events)
		if (audience_reaches(event->audience, viewer))
			buffer_format(&text, "%s\n", message_words(arena, event->message, NULL));
	return buffer_text(&text);
}

static void a_combat_is_told_to_all_and_a_skipped_action_to_its_owner(void **state)
{
	struct match match = lay_out(*state, (struct duel){IIT, MITO, TERRAIN, .site = AT_PORT}, 3);
	struct events events = {0};

	set_facts(&match, "dice = 6 1\nsegment 3b = 2 1\nsheet 1 = move 2 2a 2b; port 5b\n"
			  "sheet 2 = defend 2b 2\n");
	match_resolve(&match, &events);
	assert_string_equal(heard(*state, events, 2),
			    "seat 1 pays a toll of 1 Nn to contest 2b.\n"
			    "Combat at 2b: seat 1 attacks from 2a.\n"
			    "seat 1, 2 armies: die 6 (red), total 6.\n"
			    "seat 2, 2 armies: die 1 (green), +1 as Mi-TO, +1 for the deposit, "
			    "+1 for the port, total 4.\n"
			    "seat 1 wins and takes 2b. "
			    "seat 2 loses 1 army, and the green face saves one.\n"
			    "With the red face, seat 1 takes 2 Nn from seat 2.\n"
			    "seat 2 pulls 2 armies back to 3b.\n"
			    "The port at 2b is destroyed.\n"
			    "Income of round 1: seat 1 +8 Nn, seat 2 +4 Nn.\n");
	assert_contains(heard(*state, events, 1), "“port 5b”: 5b is not yours");
}

static void clicks_build_every_kind_of_order(void **state)
{
	struct match match = lay_out(*state, (struct duel){TERANO, IIT, DIPLOMACY}, 1);

	set_facts(&match, "segment 2b = 2 2\nsegment 0c = 2 0\n");
	assert_contains(clicked(&match, "2a 2c armies-3"), "Your chance at 2b, 2 against 2: 15/36");
	assert_contains(clicked(&match, "2a 2c armies-3 2b 3b port 2b 1c 1a armies-2 capture 0c "
					"defend 1a armies-1 counter 1a 0a offer-2"),
			"[move 3 2a 2c then 2b then 3b; port 2b; move 2 1c 1a; capture 0c; "
			"defend 1a 1; counter 1a 0a; offer 2]");
	assert_contains(clicked(&match, "defend 2a armies-1 counter 2a 2b"), "needs at least two");
	assert_contains(clicked(&match, "2a 2c armies-2 halt 1c cancel"), "[move 2 2a 2c]");
	assert_contains(clicked(&match, "1c 1a armies-2 recruit-2"), "[move 2 1c 1a; recruit 2]");
	assert_contains(clicked(&match, "pass"), "[pass]");
	assert_string_equal(clicked(&match, "recruit-1"), "not offered");
	assert_string_equal(clicked(&match, "1b 6b 6b 6a 6a 5a 5a"), "not offered");

	match = lay_out(*state, (struct duel){ASTERS, TERANO, DIPLOMACY}, 1);
	assert_contains(clicked(&match, "research accept"), "[research; accept]");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(the_seed_shows_only_once_the_round_resolves),
		UNIT(races_and_variant_cards_are_drawn),
		UNIT(bad_options_and_positions_are_refused),
		UNIT(a_combat_is_told_to_all_and_a_skipped_action_to_its_owner),
		UNIT(clicks_build_every_kind_of_order),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
