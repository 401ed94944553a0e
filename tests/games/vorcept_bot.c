/* The bot of Vorcept and the Pit, held against a search of every turn. */
#include "games/vorcept_match.h"
#include "unit/unit.h"

static bool can_win_this_turn(const struct position *position)
{
	struct vc_action actions[MAX_ACTIONS];
	size_t count = vc_list_actions(position, actions);

	for (size_t i = 0; i < count; i++) {
		struct position after = *position;

		if (vc_play(&after, actions[i]).ended_turn ? after.winner == position->turn
							   : can_win_this_turn(&after))
			return true;
	}
	return false;
}

static bool is_lost(const struct position *position, seat_t seat)
{
	return position->winner == vc_opponent(seat) ||
	       (position->turn == vc_opponent(seat) && can_win_this_turn(position));
}

static bool can_survive(const struct position *position)
{
	struct vc_action actions[MAX_ACTIONS];
	size_t count = vc_list_actions(position, actions);

	for (size_t i = 0; i < count; i++) {
		struct position after = *position;

		if (vc_play(&after, actions[i]).ended_turn ? !is_lost(&after, position->turn)
							   : can_survive(&after))
			return true;
	}
	return false;
}

static struct position after_the_bot(const struct inspect *inspect)
{
	seat_t seat = inspect->position->turn;
	struct strings orders = inspect->match->match_setup.game->views->bot(
		inspect->arena, view_of(inspect->arena, inspect->match, seat), inspect->bot_random);
	struct verdict verdict;
	struct refusal refusal;

	assert_true(vc_judge(inspect->arena, (const struct duel *)inspect->match->state, seat,
			     orders, &verdict, &refusal));
	assert_true(verdict.ended_phase);
	return verdict.after.position;
}

/* By game: Vorcept, then the Pit. */
static int wins_taken[2], losses_prevented[2];

static void look_at_the_bot(const struct inspect *inspect)
{
	const struct position *position = inspect->position;
	struct position if_passed = *position;
	seat_t seat = position->turn;

	if (position->stage != PLAYING || position->actions_left != 2 || position->size > 5 ||
	    stream_below(inspect->bot_random, 3))
		return;
	if_passed.turn = vc_opponent(seat);
	if (can_win_this_turn(position)) {
		assert_int_equal(after_the_bot(inspect).winner, seat);
		wins_taken[position->is_pit]++;
	} else if (can_win_this_turn(&if_passed)) {
		struct position after = after_the_bot(inspect);

		if (is_lost(&after, seat))
			assert_false(can_survive(position));
		else
			losses_prevented[position->is_pit]++;
	}
}

static void the_bot_takes_a_win_and_prevents_a_loss(void **state)
{
	(void)state;
	play_at_random(6, look_at_the_bot);
	for (int game = 0; game < 2; game++) {
		print_message("%d wins taken, %d losses prevented\n", wins_taken[game],
			      losses_prevented[game]);
		assert_true(wins_taken[game] >= 10 && losses_prevented[game] >= 10);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(the_bot_takes_a_win_and_prevents_a_loss),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
