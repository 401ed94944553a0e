/* Random games of Vorcept and the Pit keep the invariants, and end. */
#include "games/vorcept_match.h"
#include "unit/unit.h"

static int on_board(const struct position *position, seat_t seat, enum kind kind)
{
	int count = 0;

	FOR_EACH_CELL (cell, position)
		count += position->at[cell].seat == seat && position->at[cell].kind == kind;
	return count;
}

/* Pieces come only from the mover's reserve, and leave only as the news says. */
static void assert_nothing_is_made_or_mislaid(const struct inspect *inspect)
{
	const struct duel *duel = (const struct duel *)inspect->match->state;
	const struct played *last = &duel->recent.items[duel->recent.count - 1];
	const struct position *before = inspect->before, *after = inspect->position;

	FOR_EACH_SEAT (seat, 2) {
		for (enum kind kind = vc_leader_kind(after); kind <= vc_block_kind(after); kind++) {
			int entered = seat == before->turn && last->action.kind == kind, lost = 0;

			FOR_EACH (loss, last->losses)
				lost += loss->seat == seat && loss->kind == kind;
			if (kind != vc_block_kind(after))
				assert_int_equal(on_board(after, seat, kind),
						 on_board(before, seat, kind) + entered - lost);
			if (kind != vc_leader_kind(after))
				assert_int_equal(after->reserve[seat][kind],
						 before->reserve[seat][kind] - entered);
		}
	}
	FOR_EACH_CELL (cell, after) {
		bool blocked = last->action.kind == vc_block_kind(after) && last->action.to == cell;

		assert_int_equal(after->at[cell].ground,
				 blocked ? BLOCKED : before->at[cell].ground);
	}
}

/* By game: Vorcept, then the Pit. */
static int endings[2][ENDINGS];

static void look_at_invariants(const struct inspect *inspect)
{
	const struct match_setup *match_setup = &inspect->match->match_setup;
	const struct position *position = inspect->position;
	struct facts facts = match_setup->game->rules->write(inspect->arena, inspect->match->state);
	struct duel copy;

	assert_nothing_is_made_or_mislaid(inspect);
	/* Reading checks the leaders, every piece's footing, and that the mover can act. */
	assert_null(vc_read_duel(inspect->arena, &match_setup->setup, &facts, &copy));

	struct facts again = vc_write_duel(inspect->arena, &copy);

	assert_string_equal(facts_write(inspect->arena, &again),
			    facts_write(inspect->arena, &facts));
	if (position->stage == OVER) {
		endings[position->is_pit][position->ending]++;
		return;
	}
	assert_true(position->quiet < position->quiet_limit);
	FOR_EACH_SEAT (seat, 2)
		assert_true(vc_pylon_corners(position, seat) < 3);
	/* Only an ability can leave a piece enclosed. */
	FOR_EACH_CELL (cell, position)
		if (position->at[cell].seat && !position->is_pit)
			assert_true(vc_free_neighbours(position, cell) > 0);
}

static void random_games_keep_the_invariants_and_end(void **state)
{
	(void)state;
	play_at_random(15, look_at_invariants);
	for (int game = 0; game < 2; game++) {
		assert_true(endings[game][WON_BY_CAPTURE] > 0);
		assert_true(endings[game][WON_BY_PYLON] > 0);
		assert_true(endings[game][DRAWN_BY_QUIET] > 0);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(random_games_keep_the_invariants_and_end),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
