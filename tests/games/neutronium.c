/* What Neutronium's scripts cannot see: odds, chance, reports, clicks and the bot. */
#include "base/catalogue.h"
#include "games/neutronium/prospects.h"
#include "games/neutronium/view.h"
#include "games/orders.h"
#include "games/tour.h"
#include "unit/unit.h"

static struct match begin(struct arena *arena, const char *options)
{
	struct fixture fixture;

	assert_null(fixture_read(arena, NULL,
				 text_words(arena, text_format(arena, "neutronium %s", options)),
				 &fixture));
	assert_null(game_check_setup(arena, fixture.game, &fixture.setup));
	return match_start(arena, &fixture, NULL);
}

static void take_facts(struct match *match, const struct facts *facts)
{
	const struct message *wrong = NULL;

	match->state = match->fixture.game->rules->read(match->arena, &match->fixture.setup, facts,
							&wrong);
	assert_string_equal(message_words(match->arena, wrong, NULL), "");
}

/* The changes are facts, one to a line. Returns the whole position. */
static struct facts set(struct match *match, const char *lines)
{
	struct facts facts = match->fixture.game->rules->write(match->arena, match->state);
	struct facts changes = {0};

	assert_null(facts_read(match->arena, lines, &changes));
	FOR_EACH (fact, changes)
		facts_set(match->arena, &facts, fact->key, fact->value);
	take_facts(match, &facts);
	return facts;
}

static void send(struct match *match, seat_t seat, struct strings orders)
{
	struct refusal refusal;

	assert_int_equal(match_apply(match, seat, orders, NULL, &refusal), ORDERS_TAKEN);
}

static const struct game_view *view_of(const struct match *match, viewer_t viewer)
{
	return match->fixture.game->rules->view(match->arena, match->state, viewer);
}

static const struct board *board_of(const struct match *match)
{
	return &nt_view_of(view_of(match, VIEWER_PUBLIC))->board;
}

static const char *briefing_of(const struct match *match, viewer_t viewer)
{
	struct stop stop = {match->arena, match->fixture.game};

	return worded_view(&stop, view_of(match, viewer));
}

static const char *heard(struct arena *arena, struct events events, viewer_t viewer)
{
	struct buffer text = {arena};

	FOR_EACH (event, events)
		if (event->audience & viewer_hearing(viewer))
			buffer_format(&text, "%s\n", message_words(arena, event->message, NULL));
	return buffer_text(&text);
}

/* Seat 1's draft in words: its orders, notes and warnings, and each click with its label. */
static const char *clicked(const struct match *match, const char *clicks)
{
	struct arena *arena = match->arena;
	struct buffer text = {arena};
	struct draft draft;

	if (!nt_views.compose(arena, view_of(match, 1), text_words(arena, clicks), &draft))
		return "not offered";
	buffer_format(&text, "[%s]\n", strings_join(arena, draft.orders, "; "));
	FOR_EACH (note, draft.notes)
		buffer_format(&text, "%s\n", message_words(arena, *note, NULL));
	FOR_EACH (warning, draft.warnings)
		buffer_format(&text, "%s\n", message_words(arena, *warning, NULL));
	FOR_EACH (click, draft.next)
		buffer_format(&text, "<%s> %s\n", click->name,
			      message_words(arena, click->label, NULL));
	return buffer_text(&text);
}

/* Seat 1 attacks from 2a. */
struct duel {
	enum race attacker, defender;
	enum variant variant;
	int attackers, defenders;
	enum {
		OPEN_GROUND,
		ON_DEPOSIT,
		AT_PORT,
		SITES
	} site;
};

static const char *target_of(struct duel duel)
{
	return duel.site == OPEN_GROUND ? "2c" : "2b";
}

static struct match lay_out(struct arena *arena, struct duel duel, int garrison)
{
	struct match match =
		begin(arena, text_format(arena, "players=2 races=%s,%s universes=%d",
					 nt_races[duel.attacker].word, nt_races[duel.defender].word,
					 duel.variant ? TOLL_FROM : 1));

	set(&match, text_format(arena, "segment 2a = 1 3\nsegment %s = 2 %d\n%s", target_of(duel),
				garrison, duel.site == AT_PORT ? "port 2b = yes\n" : ""));
	if (duel.variant)
		set(&match, text_format(arena, "variant = %s\n", nt_variants[duel.variant].word));
	return match;
}

/* Resolves a real round for each of the 36 rolls. */
static int rolls_won(struct arena *arena, struct duel duel)
{
	struct match match = lay_out(arena, duel, SEGMENT_ROOM);
	struct facts facts =
		set(&match,
		    text_format(arena, "sheet 1 = move %d 2a %s\nsheet 2 = defend %s %d\n",
				duel.attackers, target_of(duel), target_of(duel), duel.defenders));
	segment_t target;
	int wins = 0;

	assert_true(nt_segment_read(target_of(duel), &target));
	for (int attack = 1; attack <= 6; attack++) {
		for (int defence = 1; defence <= 6; defence++) {
			facts_set(arena, &facts, "dice",
				  text_format(arena, "%d %d", attack, defence));
			take_facts(&match, &facts);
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
	struct facts facts = set(&match, "sheet 1 = move 1 2a 2c\n");
	int seen[6][6] = {0};
	double chi_squared = 0;

	for (int i = 0; i < 36 * each; i++) {
		struct events events = {0};

		match.arena = arena_new();
		take_facts(&match, &facts);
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

static const char *shown_before_the_roll(struct match *match)
{
	struct arena *arena = match->arena;
	struct chance fixed = {seed_of_number(1)};
	struct stream whim = chance_stream(&fixed, "bot");
	struct refusal refusal;

	set(match, "segment 2a = 1 3\nsegment 2c = 2 1\n");
	assert_false(
		match_apply(match, 1, orders_split(arena, "move 3 2a 2c then 4a"), NULL, &refusal));
	send(match, 1, orders_split(arena, "move 3 2a 2c then 2b"));

	struct facts facts = nt_views.facts(arena, view_of(match, 1));

	return text_format(arena, "%s%s%s%s%s", facts_write(arena, &facts), briefing_of(match, 1),
			   message_words(arena, refusal.reason, NULL),
			   clicked(match, "2a 2c armies-3"),
			   strings_join(arena, nt_views.bot(arena, view_of(match, 1), &whim), ";"));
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
		const struct board *board = board_of(&match);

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
	const struct game_rules *rules = match.fixture.game->rules;

	for (size_t i = 0; i < COUNT_OF(options); i++) {
		const char *terms = text_format(arena, "neutronium players=2 %s", options[i]);
		struct fixture fixture;

		assert_null(fixture_read(arena, NULL, text_words(arena, terms), &fixture));
		assert_non_null(game_check_setup(arena, fixture.game, &fixture.setup));
	}
	for (size_t i = 0; i < COUNT_OF(changes); i++) {
		struct facts facts = rules->write(arena, match.state);
		const struct message *wrong = NULL;

		facts_set(arena, &facts, changes[i].key, changes[i].value);
		assert_null(rules->read(arena, &match.fixture.setup, &facts, &wrong));
		assert_null(strstr(message_words(arena, wrong, NULL), CATALOGUE_GAP));
	}
}

static void a_combat_is_told_to_all_and_a_skipped_action_to_its_owner(void **state)
{
	struct match match = lay_out(*state, (struct duel){IIT, MITO, TERRAIN, .site = AT_PORT}, 3);
	struct events events = {0};

	set(&match, "dice = 6 1\nsegment 3b = 2 1\nsheet 1 = move 2 2a 2b; port 5b\n"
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

	set(&match, "segment 2b = 2 2\nsegment 0c = 2 0\n");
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

/* Three actions drawn from those that can be carried out, which is stronger than any three. */
static struct strings random_sheet(struct arena *arena, struct board board, seat_t seat,
				   struct stream *whim)
{
	struct strings orders = {0};
	struct prospects actions;

	while (orders.count < MAX_ACTIONS) {
		nt_list_actions(&board, seat, &actions);
		if (!actions.count)
			break;

		struct order order = actions.items[stream_below(whim, actions.count)];

		nt_act(&(struct round){.board = &board, .supposed = {WINS_ALL}}, seat, &order);
		PUSH(arena, orders, nt_order_spell(arena, &order));
	}
	return orders.count ? orders : orders_split(arena, EMPTY_SHEET);
}

static void the_bot_beats_random_play(void **state)
{
	int wins = 0;

	(void)state;
	for (int seed = 1; seed <= 100; seed++) {
		struct arena *arena = arena_new();
		struct match match = begin(arena, text_format(arena, "players=2 seed=%d", seed));
		struct stream whim = chance_stream(&match.chance, "players");
		seat_t bot = 1 + seed % 2, other = 3 - bot;

		while (!match_is_over(&match)) {
			send(&match, bot, nt_views.bot(arena, view_of(&match, bot), &whim));
			send(&match, other, random_sheet(arena, *board_of(&match), other, &whim));
			match_resolve(&match, NULL);
		}
		wins += board_of(&match)->winners == AUDIENCE_OF(bot);
		arena_free(arena);
	}
	print_message("the bot won %d of 100\n", wins);
	assert_true(wins >= 90);
}

static void bots_end_all_13_universes_at_every_size(void **state)
{
	for (int seats = MIN_PLAYERS; seats <= MAX_PLAYERS; seats++) {
		struct match match = begin(
			*state,
			text_format(*state, "players=%d universes=1,2,3,4,5,6,7,8,9,10,11,12,13",
				    seats));

		for (int round = 0; round < LAST_UNIVERSE * ROUNDS; round++) {
			assert_false(match_is_over(&match));
			assert_null(match_let_bots_play(&match));
		}
		assert_true(match_is_over(&match));
		assert_contains(briefing_of(&match, 1), "Standings after 13 of 13 universes");
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(the_odds_shown_are_those_of_all_36_rolls),
		UNIT(the_rulebooks_odds_hold),
		UNIT(the_dice_are_uniform_and_independent),
		UNIT(the_seed_shows_only_once_the_round_resolves),
		UNIT(races_and_variant_cards_are_drawn),
		UNIT(bad_options_and_positions_are_refused),
		UNIT(a_combat_is_told_to_all_and_a_skipped_action_to_its_owner),
		UNIT(clicks_build_every_kind_of_order),
		UNIT(the_bot_beats_random_play),
		UNIT(bots_end_all_13_universes_at_every_size),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
