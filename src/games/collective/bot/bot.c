/*
 * The bot guesses at what its view hides, a few times over. It appraises each of its actions in
 * those worlds, and then tries the rivals' replies to the most promising until its budget is spent.
 */
#include "games/collective/bot/appraisal.h"
#include "games/collective/model/actions.h"
#include "games/collective/model/turn.h"
#include "games/collective/orders/notation.h"
#include "games/collective/view.h"

#define WORLDS 3
#define SHORTLIST 48
#define BOT_RANDOM 8 /* the most that chance adds to an appraisal */
/* A position costs as much as it has units, and a little more. */
#define BUDGET 700000
#define OVERHEAD 10

struct candidate {
	struct cc_action action;
	int score;
	size_t index;
};

struct search {
	seat_t seat;
	struct cc_board worlds[WORLDS];
	int budget;
};

/* A Weaver's move is public, so where it left its trap is a fair guess. */
static void guess(struct cc_board *board, seat_t viewer, struct stream *bot_random)
{
	FOR_EACH_SEAT (seat, board->settings.seats) {
		struct network *network = &board->networks[seat];
		const struct unit *moved = cc_top(board, network->last.to);

		if (seat == viewer || network->fallen)
			continue;
		network->has_trap = network->last.verb == MOVE && moved && cc_weaves(moved->kind);
		network->trap = network->last.from;
		cc_shuffle_ships(board, seat, bot_random);
	}
}

static int play(struct search *search, struct cc_board *board, seat_t mover,
		const struct cc_action *action)
{
	struct cc_turn turn = {board};

	search->budget -= board->unit_count + OVERHEAD;
	board->turn = mover;
	cc_perform(&turn, action);
	cc_end_turn(&turn);
	return cc_appraise(board, search->seat);
}

static bool closes_in(const struct cc_board *board, seat_t seat, const struct cc_action *action)
{
	FOR_EACH_UNIT (unit, board)
		if (unit->owner == seat && cc_is_ship(unit->kind) && cc_lands(action) &&
		    hex_distance(unit->cell, action->to) == 1)
			return true;
	return false;
}

/* Among many rivals there are too many replies, so it tries only those that crowd its ships. */
static int after_worst_reply(struct search *search, const struct cc_board *board, int score)
{
	if (cc_is_over(board) || board->networks[search->seat].fallen)
		return score;

	struct arena *scratch = arena_new();
	bool is_duel = cc_living(board) == 2;

	FOR_EACH_SEAT (rival, board->settings.seats) {
		if (rival == search->seat || board->networks[rival].fallen)
			continue;

		struct cc_actions replies = cc_actions(scratch, board, rival);

		search->budget -= (int)replies.count;
		FOR_EACH (reply, replies) {
			if (!is_duel && !closes_in(board, search->seat, reply))
				continue;

			struct cc_board next = *board;
			int outcome = play(search, &next, rival, reply);

			score = outcome < score ? outcome : score;
		}
	}
	arena_free(scratch);
	return score;
}

/* A rival may not find the best reply, so the action's own gain still counts for half. */
static int weigh(struct search *search, const struct cc_action *action, int worlds,
		 bool with_replies)
{
	int total = 0;

	for (int world = 0; world < worlds; world++) {
		struct cc_board board = search->worlds[world];
		int score = play(search, &board, search->seat, action);

		total += with_replies ? (score + after_worst_reply(search, &board, score)) / 2
				      : score;
	}
	return total / worlds;
}

static int best_first(const void *one, const void *other)
{
	const struct candidate *first = one, *second = other;

	if (first->score != second->score)
		return first->score > second->score ? -1 : 1;
	return first->index < second->index ? -1 : 1;
}

static struct cc_action choose(struct arena *arena, struct search *search,
			       struct cc_actions actions, struct stream *bot_random)
{
	struct candidate *candidates = arena_alloc(arena, actions.count * sizeof *candidates);
	size_t cost = actions.count * (search->worlds[0].unit_count + OVERHEAD), deepened = 0;
	int worlds = cost * WORLDS > BUDGET / 2 ? 1 : WORLDS;

	for (size_t i = 0; i < actions.count; i++) {
		int score = weigh(search, &actions.items[i], worlds, false);

		candidates[i] = (struct candidate){
			actions.items[i], score + (int)stream_below(bot_random, BOT_RANDOM), i};
	}
	qsort(candidates, actions.count, sizeof *candidates, best_first);
	for (; deepened < actions.count && deepened < SHORTLIST && search->budget > 0; deepened++)
		candidates[deepened].score =
			weigh(search, &candidates[deepened].action, worlds, true) +
			(int)stream_below(bot_random, BOT_RANDOM);
	qsort(candidates, deepened, sizeof *candidates, best_first);
	return candidates[0].action;
}

struct strings cc_bot(struct arena *arena, const struct game_view *opaque,
		      struct stream *bot_random)
{
	const struct cc_view *view = cc_view_of(opaque);
	struct cc_actions actions = cc_open_actions(arena, view);
	struct search search = {view->viewer, .budget = BUDGET};
	struct strings orders = {0};

	/* Only a corrected position can give the turn to a seat that cannot act. */
	if (!actions.count) {
		PUSH(arena, orders, RESIGNATION);
		return orders;
	}
	for (int world = 0; world < WORLDS; world++) {
		search.worlds[world] = view->board;
		guess(&search.worlds[world], view->viewer, bot_random);
	}

	struct cc_action action = choose(arena, &search, actions, bot_random);
	enum kind either = stream_below(bot_random, 2) ? MOTHERSHIP : DECOY;

	/* Anyone can read how the bot thinks, so thought must not decide which ship comes first. */
	if (action.verb == PLACE && cc_is_ship(action.kind) &&
	    !cc_kind_fault(&view->board, view->viewer, either))
		action.kind = either;
	PUSH(arena, orders, cc_spell(arena, &action));
	return orders;
}
