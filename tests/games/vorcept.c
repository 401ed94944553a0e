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
static void assert_nothing_is_made_or_mislaid(const struct visit *visit)
{
	const struct duel *duel = (const struct duel *)visit->match->state;
	const struct played *last = &duel->recent.items[duel->recent.count - 1];
	const struct position *before = visit->before, *after = visit->position;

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

static int endings[ENDINGS];

static void look_at_invariants(const struct visit *visit)
{
	const struct fixture *fixture = &visit->match->fixture;
	const struct position *position = visit->position;
	struct facts facts = fixture->game->rules->write(visit->arena, visit->match->state);
	struct duel copy;

	assert_nothing_is_made_or_mislaid(visit);
	/* Reading checks the leaders, every piece's footing, and that the mover can act. */
	assert_null(vc_read_duel(visit->arena, &fixture->setup, &facts, &copy));

	struct facts again = vc_write_duel(visit->arena, &copy);

	assert_string_equal(facts_write(visit->arena, &again), facts_write(visit->arena, &facts));
	if (position->stage == OVER) {
		endings[position->ending]++;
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
	assert_true(endings[WON_BY_CAPTURE] && endings[WON_BY_PYLON] && endings[DRAWN_BY_QUIET]);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(random_games_keep_the_invariants_and_end),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
