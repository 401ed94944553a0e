/* Neutronium's bot plays well enough, and to the end. */
#include "games/kit/orders.h"
#include "games/neutronium/model/prospects.h"
#include "games/neutronium_match.h"
#include "unit/unit.h"

/* Three actions drawn from those that can be carried out, which is stronger than any three. */
static struct strings random_sheet(struct arena *arena, struct nt_board board, seat_t seat,
				   struct stream *bot_random)
{
	struct strings orders = {0};
	struct prospects actions;

	while (orders.count < MAX_ACTIONS) {
		nt_list_actions(&board, seat, &actions);
		if (!actions.count)
			break;

		struct nt_order order = actions.items[stream_below(bot_random, actions.count)];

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
		struct stream bot_random = chance_stream(&match.chance, "players");
		seat_t bot = 1 + seed % 2, other = 3 - bot;

		while (!match_is_over(&match)) {
			send_sheet(&match, bot,
				   nt_views.bot(arena, view_of(&match, bot), &bot_random));
			send_sheet(&match, other,
				   random_sheet(arena, *board_of(&match), other, &bot_random));
			match_resolve(&match, NULL);
		}
		wins += board_of(&match)->winners == ONLY(bot);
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
		UNIT(the_bot_beats_random_play),
		UNIT(bots_end_all_13_universes_at_every_size),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
