/* Neutronium's dice: the odds that players are shown, and that the rolls are fair. */
#include "games/neutronium_match.h"
#include "i18n/format.h"
#include "unit/unit.h"

/* Resolves a real round for each of the 36 rolls. */
static int rolls_won(struct arena *arena, struct duel duel)
{
	struct match match = lay_out(arena, duel, SEGMENT_ROOM);
	struct facts facts = set_facts(
		&match,
		text_format(arena, "sheet 1 = move %d 2a %s\nsheet 2 = defend %s %d\n",
			    duel.attackers, target_of(duel), target_of(duel), duel.defenders));
	segment_t target;
	int wins = 0;

	assert_true(nt_segment_read(target_of(duel), &target));
	for (int attack = 1; attack <= 6; attack++) {
		for (int defence = 1; defence <= 6; defence++) {
			facts_set(arena, &facts, "dice",
				  text_format(arena, "%d %d", attack, defence));
			start_from_facts(&match, &facts);
			match_resolve(&match, NULL);
			wins += board_of(&match)->ground[target].holder == 1;
		}
	}
	return wins;
}

static void assert_odds_shown(struct duel duel)
{
	struct arena *arena = arena_new();
	int wins = rolls_won(arena, duel);
	const char *odds = text_format(arena, "%d/36 (%.0f%%)", wins, wins / 0.36);
	struct match full = lay_out(arena, duel, SEGMENT_ROOM);
	struct match exact = lay_out(arena, duel, duel.defenders);
	struct section mailed =
		nt_views.describe(arena, view_of(&full, 1), DEPTH_RECENT).position.items[0];
	const char *row = message_words(arena, mailed.rows.items[0].value, NULL);

	assert_contains(message_words(arena, mailed.rows.items[0].label, NULL), target_of(duel));
	assert_contains(row, duel.variant != STACK
				     ? odds
				     : text_format(arena, "%s for %s against %s", odds,
						   duel.attackers == 3 ? "3" : "1–2",
						   duel.defenders == 3 ? "3" : "1–2"));
	assert_contains(clicked(&exact, text_format(arena, "2a %s", target_of(duel))),
			text_format(arena, "%d %s: %s", duel.attackers,
				    duel.attackers == 1 ? "army" : "armies", odds));
	arena_free(arena);
}

static void the_odds_shown_are_those_of_all_36_rolls(void **state)
{
	struct duel duel;

	(void)state;
	for (int races = 0; races < RACES * RACES; races++) {
		duel.attacker = races / RACES;
		duel.defender = races % RACES;
		if (duel.attacker == duel.defender)
			continue;
		for (duel.variant = 0; duel.variant < VARIANTS; duel.variant++)
			for (duel.site = 0; duel.site < SITES; duel.site++)
				for (duel.attackers = 1; duel.attackers <= 3; duel.attackers++)
					for (duel.defenders = 1; duel.defenders <= 3;
					     duel.defenders++)
						assert_odds_shown(duel);
	}
}

static void the_rulebooks_odds_hold(void **state)
{
	assert_int_equal(rolls_won(*state, (struct duel){IIT, ASTERS, BASIC_COMBAT, 1, 1}), 15);
	assert_int_equal(rolls_won(*state, (struct duel){MITO, IIT, BASIC_COMBAT, 1, 1}), 21);
	assert_int_equal(rolls_won(*state, (struct duel){IIT, MITO, BASIC_COMBAT, 3, 1}), 10);
	assert_int_equal(rolls_won(*state, (struct duel){MITO, IIT, MOMENTUM, 1, 1}), 26);
	assert_int_equal(rolls_won(*state, (struct duel){IIT, ASTERS, TERRAIN, 1, 1, AT_PORT}), 6);
	assert_int_equal(rolls_won(*state, (struct duel){IIT, MITO, TERRAIN, 1, 1, AT_PORT}), 3);
	assert_int_equal(rolls_won(*state, (struct duel){IIT, ASTERS, STACK, 3, 2}), 21);
}

static int face_reported(const struct message *combat, const char *role)
{
	const struct message *side = message_argument(combat, role)->list.items[0];

	return message_argument(message_argument(side, "terms")->list.items[0], "face")->number;
}

static void the_dice_are_uniform_and_independent(void **state)
{
	const int each = 300;
	/* Fair dice exceed this once in 1,000 seeds: chi-squared with 35 degrees of freedom. */
	const double limit = 66.6;
	struct match match = lay_out(*state, (struct duel){IIT, ASTERS}, 1);
	struct facts facts = set_facts(&match, "sheet 1 = move 1 2a 2c\n");
	int seen[6][6] = {0};
	double chi_squared = 0;

	for (int i = 0; i < 36 * each; i++) {
		struct events events = {0};

		match.arena = arena_new();
		start_from_facts(&match, &facts);
		match_resolve(&match, &events);
		seen[face_reported(events.items[0].message, "attack") - 1]
		    [face_reported(events.items[0].message, "defence") - 1]++;
		arena_free(match.arena);
	}
	for (int roll = 0; roll < 36; roll++) {
		int excess = seen[roll / 6][roll % 6] - each;

		chi_squared += (double)excess * excess / each;
	}
	print_message("chi-squared %.1f\n", chi_squared);
	assert_true(chi_squared < limit);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(the_odds_shown_are_those_of_all_36_rolls),
		UNIT(the_rulebooks_odds_hold),
		UNIT(the_dice_are_uniform_and_independent),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
