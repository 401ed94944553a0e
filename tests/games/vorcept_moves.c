/* In Vorcept and the Pit, `moves` lists exactly the actions that `check` takes. */
#include "games/kit/orders.h"
#include "games/vorcept_match.h"
#include "i18n/format.h"
#include "unit/unit.h"

/* By game: Vorcept, then the Pit. */
static size_t listed_by_verb[2][CARRY + 1];

struct census {
	const struct inspect *inspect;
	const struct game_view *view;
	struct strings listed;
	size_t legal;
};

/* Wording a refusal is slow, so only a sample of the illegal actions go through `check` too. */
static void try_action(struct census *census, struct vc_action action)
{
	const struct inspect *inspect = census->inspect;
	bool legal = !vc_fault(inspect->position, action).rule;

	if (!legal && stream_below(inspect->bot_random, 400))
		return;

	const char *text = vc_action_text(inspect->arena, action);
	struct strings canonical;
	struct refusal refusal;
	bool taken = inspect->match->match_setup.game->views->check(
		inspect->arena, census->view, orders_split(inspect->arena, text), &canonical,
		&refusal);

	if (taken != legal || strings_contain(census->listed, text) != legal)
		fail_msg("`moves` and `check` differ on %s", text);
	if (taken)
		assert_string_equal(canonical.items[0], text);
	else
		assert_null(
			strstr(message_words(inspect->arena, refusal.reason, NULL), CATALOGUE_GAP));
	census->legal += legal;
	listed_by_verb[inspect->position->is_pit][action.verb] += legal;
}

#define FOR_EACH_PLACE(cell, position)                                                             \
	FOR_EACH_CELL (cell, position)                                                             \
		if ((position)->at[cell].ground != OUTSIDE)

/* Lifts and drops on the line of flight, and a step off it. */
static void try_carries(struct census *census, cell_t from, cell_t to)
{
	const struct position *position = census->inspect->position;
	int length = vc_distance(from, to);

	if (position->at[from].seat != position->turn || vc_side_towards(from, to) < 0 ||
	    length > 5)
		return;
	FOR_EACH_PLACE (target, position)
		if (vc_distance(from, target) + vc_distance(target, to) <= length + 1)
			FOR_EACH_PLACE (drop, position)
				if (vc_distance(from, drop) + vc_distance(drop, to) <= length + 1)
					try_action(census, (struct vc_action){CARRY, 0, from, to,
									      target, drop});
}

static void try_actions_from(struct census *census, cell_t cell)
{
	const struct position *position = census->inspect->position;

	try_action(census, (struct vc_action){PLACE, vc_leader_kind(position), .to = cell});
	FOR_EACH_RESERVE (kind, position)
		try_action(census, (struct vc_action){SUMMON, kind, .to = cell});
	if (position->is_pit)
		try_action(census, (struct vc_action){PULL, .target = cell});
	FOR_EACH_PLACE (other, position) {
		try_action(census, (struct vc_action){MOVE, .from = cell, .to = other});
		if (!position->is_pit)
			continue;
		try_action(census, (struct vc_action){PUSH_AWAY, .from = cell, .target = other});
		try_carries(census, cell, other);
	}
}

static void look_at_moves(const struct inspect *inspect)
{
	const struct game_views *views = inspect->match->match_setup.game->views;
	seat_t seat = inspect->position->turn;

	if (!seat || (inspect->position->stage == PLAYING && stream_below(inspect->bot_random, 6)))
		return;

	struct census census = {inspect, view_of(inspect->arena, inspect->match, seat)};

	census.listed = views->moves(inspect->arena, census.view);
	FOR_EACH_PLACE (cell, inspect->position)
		try_actions_from(&census, cell);
	assert_int_equal(census.legal, census.listed.count);
	assert_int_equal(views->moves(inspect->arena,
				      view_of(inspect->arena, inspect->match, vc_opponent(seat)))
				 .count,
			 0);
}

static void moves_lists_exactly_what_is_taken(void **state)
{
	(void)state;
	play_at_random(3, look_at_moves);
	for (size_t verb = 0; verb <= CARRY; verb++) {
		bool is_the_pits = verb == PULL || verb == PUSH_AWAY || verb == CARRY;

		assert_true(is_the_pits || listed_by_verb[0][verb] > 20);
		assert_true(listed_by_verb[1][verb] > 20);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(moves_lists_exactly_what_is_taken),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
