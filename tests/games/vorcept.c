/* Vorcept and the Pit along seeded random games: legal actions, invariants, the bot, spelling. */
#include "base/catalogue.h"
#include "games/orders.h"
#include "games/vorcept/duel.h"
#include "referee/match.h"
#include "unit/unit.h"

/* The small, crowded boards are where turns are lost and pieces enclosed. */
static const char *const boards[] = {
	"vorcept",
	"vorcept size=4 holes=a1,b1,b4,f5,g7 blocks=12",
	"vorcept size=6 holes=c3,d4,i9,h6 pylon=f7",
	"vorcept size=7 holes=g7,a1 pylon=off quiet=40",
	"pit",
	"pit size=4 holes=d4,a2,f7 lava=10 imps=8 gargoyles=6",
	"pit size=5 holes=c4,g6 pylon=e5 gargoyles=8",
	"pit size=7 holes=b2,g7,g8 pylon=d5 quiet=40",
};

struct visit {
	struct arena *arena;
	const struct match *match;
	const struct position *before, *position;
	struct stream *whim;
};

static struct match match_on(const char *terms, int64_t seed)
{
	struct arena *arena = arena_new();
	struct fixture fixture;

	assert_null(fixture_read(arena, NULL, text_words(arena, terms), &fixture));
	fixture.setup.seats = 2;
	fixture.seed = seed;
	assert_null(game_check_setup(arena, fixture.game, &fixture.setup));
	return match_start(arena, &fixture, NULL);
}

static const struct position *position_of(const struct match *match)
{
	return &((const struct duel *)match->state)->position;
}

static const struct game_view *view_of(struct arena *arena, const struct match *match, seat_t seat)
{
	return match->fixture.game->rules->view(arena, match->state, seat);
}

static void send_orders(struct match *match, const char *orders)
{
	struct refusal refusal;

	if (!match_apply(match, position_of(match)->turn, orders_split(match->arena, orders), NULL,
			 &refusal))
		fail_msg("%s: %s", orders, message_words(match->arena, refusal.reason, NULL));
}

/* Every summons restarts the quiet count, and so does every loss of a summoned piece. */
static int longest_game(const struct position *position)
{
	int restarts = 0;

	FOR_EACH_RESERVE (kind, position)
		restarts += 4 * position->reserve[1][kind];
	return 2 + (restarts + 1) * position->quiet_limit;
}

static void play_at_random(int games_a_board, void (*look)(const struct visit *visit))
{
	for (size_t i = 0; i < games_a_board * COUNT_OF(boards); i++) {
		struct match match = match_on(boards[i % COUNT_OF(boards)], (int64_t)i);
		struct stream whim = chance_stream(&match.chance, "test");

		for (int left = longest_game(position_of(&match)); !match_is_over(&match); left--) {
			struct position before = *position_of(&match);
			struct visit visit = {arena_new(), &match, &before, position_of(&match),
					      &whim};
			struct actions legal = vc_actions(visit.arena, &before);

			assert_true(left > 0 && legal.count > 0);
			send_orders(&match,
				    vc_action_text(visit.arena,
						   legal.items[stream_below(&whim, legal.count)]));
			look(&visit);
			arena_free(visit.arena);
		}
		arena_free(match.arena);
	}
}

static size_t listed_by_verb[CARRY + 1];

struct census {
	const struct visit *visit;
	const struct game_view *view;
	struct strings listed;
	size_t legal;
};

/* Wording a refusal is slow, so only a sample of the illegal actions go through `check` too. */
static void try_action(struct census *census, struct action action)
{
	const struct visit *visit = census->visit;
	bool legal = !vc_fault(visit->position, action).rule;

	if (!legal && stream_below(visit->whim, 400))
		return;

	const char *text = vc_action_text(visit->arena, action);
	struct strings canonical;
	struct refusal refusal;
	bool taken = visit->match->fixture.game->views->check(
		visit->arena, census->view, orders_split(visit->arena, text), &canonical, &refusal);

	if (taken != legal || strings_contain(census->listed, text) != legal)
		fail_msg("`moves` and `check` differ on %s", text);
	if (taken)
		assert_string_equal(canonical.items[0], text);
	else
		assert_null(
			strstr(message_words(visit->arena, refusal.reason, NULL), CATALOGUE_GAP));
	census->legal += legal;
	listed_by_verb[action.verb] += legal;
}

#define FOR_EACH_PLACE(cell, position)                                                             \
	FOR_EACH_CELL (cell, position)                                                             \
		if ((position)->at[cell].ground != OUTSIDE)

/* Lifts and drops on the line of flight, and a step off it. */
static void try_carries(struct census *census, cell_t from, cell_t to)
{
	const struct position *position = census->visit->position;
	int length = vc_distance(from, to);

	if (position->at[from].seat != position->turn || vc_side_towards(from, to) < 0 ||
	    length > 5)
		return;
	FOR_EACH_PLACE (target, position)
		if (vc_distance(from, target) + vc_distance(target, to) <= length + 1)
			FOR_EACH_PLACE (drop, position)
				if (vc_distance(from, drop) + vc_distance(drop, to) <= length + 1)
					try_action(census, (struct action){CARRY, 0, from, to,
									   target, drop});
}

static void try_actions_from(struct census *census, cell_t cell)
{
	const struct position *position = census->visit->position;

	try_action(census, (struct action){PLACE, vc_leader_kind(position), .to = cell});
	FOR_EACH_RESERVE (kind, position)
		try_action(census, (struct action){SUMMON, kind, .to = cell});
	if (position->is_pit)
		try_action(census, (struct action){PULL, .target = cell});
	FOR_EACH_PLACE (other, position) {
		try_action(census, (struct action){MOVE, .from = cell, .to = other});
		if (!position->is_pit)
			continue;
		try_action(census, (struct action){PUSH_AWAY, .from = cell, .target = other});
		try_carries(census, cell, other);
	}
}

static void look_at_moves(const struct visit *visit)
{
	const struct game_views *views = visit->match->fixture.game->views;
	seat_t seat = visit->position->turn;

	if (!seat || (visit->position->stage == PLAYING && stream_below(visit->whim, 6)))
		return;

	struct census census = {visit, view_of(visit->arena, visit->match, seat)};

	census.listed = views->moves(visit->arena, census.view);
	FOR_EACH_PLACE (cell, visit->position)
		try_actions_from(&census, cell);
	assert_int_equal(census.legal, census.listed.count);
	assert_int_equal(
		views->moves(visit->arena, view_of(visit->arena, visit->match, vc_opponent(seat)))
			.count,
		0);
}

static void moves_lists_exactly_what_is_taken(void **state)
{
	(void)state;
	play_at_random(3, look_at_moves);
	for (size_t verb = 0; verb < COUNT_OF(listed_by_verb); verb++)
		assert_true(listed_by_verb[verb] > 20);
}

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

static bool can_win_this_turn(const struct position *position)
{
	struct action actions[MAX_ACTIONS];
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
	struct action actions[MAX_ACTIONS];
	size_t count = vc_list_actions(position, actions);

	for (size_t i = 0; i < count; i++) {
		struct position after = *position;

		if (vc_play(&after, actions[i]).ended_turn ? !is_lost(&after, position->turn)
							   : can_survive(&after))
			return true;
	}
	return false;
}

static struct position after_the_bot(const struct visit *visit)
{
	seat_t seat = visit->position->turn;
	struct strings orders = visit->match->fixture.game->views->bot(
		visit->arena, view_of(visit->arena, visit->match, seat), visit->whim);
	struct verdict verdict;
	struct refusal refusal;

	assert_true(vc_judge(visit->arena, (const struct duel *)visit->match->state, seat, orders,
			     &verdict, &refusal));
	assert_true(verdict.ended_phase);
	return verdict.after.position;
}

/* By game: Vorcept, then the Pit. */
static int wins_taken[2], losses_prevented[2];

static void look_at_the_bot(const struct visit *visit)
{
	const struct position *position = visit->position;
	struct position if_passed = *position;
	seat_t seat = position->turn;

	if (position->stage != PLAYING || position->actions_left != 2 || position->size > 5 ||
	    stream_below(visit->whim, 3))
		return;
	if_passed.turn = vc_opponent(seat);
	if (can_win_this_turn(position)) {
		assert_int_equal(after_the_bot(visit).winner, seat);
		wins_taken[position->is_pit]++;
	} else if (can_win_this_turn(&if_passed)) {
		struct position after = after_the_bot(visit);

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

/* The canonical orders, or the refusal in words. */
static const char *answer_to(const struct match *match, const char *typed)
{
	struct arena *arena = match->arena;
	struct strings canonical;
	struct refusal refusal;

	if (match->fixture.game->views->check(arena,
					      view_of(arena, match, position_of(match)->turn),
					      orders_split(arena, typed), &canonical, &refusal))
		return strings_join(arena, canonical, "; ");
	return message_words(arena, refusal.reason, NULL);
}

static struct match opened(struct arena *arena)
{
	struct match match = match_on("vorcept", 1);
	const char *const opening[] = {"host c1", "host i9", "drone d2; block b1",
				       "i9-h9; drone i9"};

	arena_adopt(arena, match.arena, (void (*)(void *))arena_free);
	for (size_t i = 0; i < COUNT_OF(opening); i++)
		send_orders(&match, opening[i]);
	return match;
}

static void orders_may_be_spelt_loosely(void **state)
{
	struct match match = opened(*state);
	const char *const spellings[] = {
		"d2-d4; drone d2", "d2 - d4; drone d2", "d2d4; drone d2",    "D2–D4, Drone D2.",
		"d2 d4 drone d2",  "d2->d4;drone d2",   "d2 → d4, drone d2",
	};

	for (size_t i = 0; i < COUNT_OF(spellings); i++) {
		assert_string_equal(answer_to(&match, spellings[i]), "d2-d4; drone d2");
		assert_true(vc_is_bare_order(orders_split(*state, spellings[i]).items[0]));
	}
	assert_string_equal(answer_to(&match, "offer draw, d2-d4"), "d2-d4; offer draw");
	assert_true(vc_is_bare_order("d2-4"));
	assert_false(vc_is_bare_order("d2 was a mistake"));
	assert_false(vc_is_bare_order("e-mail me"));
}

static void a_refusal_names_the_rule_and_what_is_legal(void **state)
{
	struct match match = opened(*state);
	const char *const answers[][2] = {
		{"d2-d5", "The Drone moves 2 cells at most, and d5 is further. "
			  "From d2 you can go to b2, c2, d1, d3, d4, e2, e3, f2, f4."},
		{"scout e2",
		 "A summons goes next to your Host, and e2 is not. You can use c2, d1."},
		{"d2-d4; d4-d5",
		 "the one on d4 has just acted or been summoned. You can act from c1. "
		 "You can summon: Drone, Scout, Vector, block."},
		{"d2-d9", "The board has no cell d9."},
		{"d2-d3-d4", "That is not an order."},
		{"accept", "That order is spelt “accept draw”."},
	};

	for (size_t i = 0; i < COUNT_OF(answers); i++)
		assert_contains(answer_to(&match, answers[i][0]), answers[i][1]);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(moves_lists_exactly_what_is_taken),
		UNIT(random_games_keep_the_invariants_and_end),
		UNIT(the_bot_takes_a_win_and_prevents_a_loss),
		UNIT(orders_may_be_spelt_loosely),
		UNIT(a_refusal_names_the_rule_and_what_is_legal),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
