/* The bot: the shared search, and what it takes a position to be worth. */
#include <string.h>

#include "games/kit/search.h"
#include "games/vorcept/view.h"

/* About a tenth of a second. */
#define BUDGET 200000

#define PIECE_WORTH 100
#define RESERVE_PIECE_WORTH 60
#define RESERVE_BLOCK_WORTH 5
#define STEP_TO_LEADER_WORTH 4
#define BESIEGER_WORTH 20
#define LEADER_ROOM_WORTH 5
#define PYLON_CORNER_WORTH 15

/* The bot takes a draw when it is this far behind. */
#define HOPELESS (-2 * PIECE_WORTH)

static search_move encode(struct vc_action action)
{
	search_move move = 0;

	_Static_assert(sizeof action <= sizeof move, "an action must fit in a move");
	memcpy(&move, &action, sizeof action);
	return move;
}

static struct vc_action decode(search_move move)
{
	struct vc_action action;

	memcpy(&action, &move, sizeof action);
	return action;
}

static seat_t mover(const void *position)
{
	return ((const struct position *)position)->turn;
}

static size_t list(const void *position, search_move *moves)
{
	struct vc_action actions[MAX_ACTIONS];
	size_t count = vc_list_actions(position, actions);

	for (size_t i = 0; i < count; i++)
		moves[i] = encode(actions[i]);
	return count;
}

static bool play(void *position, search_move move)
{
	return vc_play(position, decode(move)).ended_turn;
}

/* A piece is worth more the nearer it stands to the enemy leader. */
static int piece_worth(const struct position *position, cell_t cell, seat_t seat)
{
	int distance = vc_distance(cell, position->leader[vc_opponent(seat)]);

	if (cell == position->leader[seat])
		return LEADER_ROOM_WORTH * vc_free_neighbours(position, cell) - distance;
	return PIECE_WORTH - STEP_TO_LEADER_WORTH * distance + (distance == 1) * BESIEGER_WORTH;
}

static int holdings_worth(const struct position *position, seat_t seat)
{
	int corners = vc_pylon_corners(position, seat);
	int sum = PYLON_CORNER_WORTH * corners * corners;

	FOR_EACH_RESERVE (kind, position)
		sum += position->reserve[seat][kind] * (kind == vc_block_kind(position)
								? RESERVE_BLOCK_WORTH
								: RESERVE_PIECE_WORTH);
	return sum;
}

static int worth(const void *opaque, seat_t seat)
{
	const struct position *position = opaque;

	if (position->winner)
		return position->winner == seat ? SEARCH_WON : -SEARCH_WON;
	if (position->stage != PLAYING)
		return 0;

	int sum = holdings_worth(position, seat) - holdings_worth(position, vc_opponent(seat));

	FOR_EACH_CELL (cell, position) {
		seat_t owner = position->at[cell].seat;

		if (owner)
			sum += (owner == seat ? 1 : -1) * piece_worth(position, cell, owner);
	}
	return sum;
}

static const struct search_rules rules = {
	sizeof(struct position), MAX_ACTIONS, mover, list, play, worth,
};

struct strings vc_bot(struct arena *arena, const struct game_view *opaque,
		      struct stream *bot_random)
{
	const struct vc_view *view = vc_view_of(opaque);
	struct strings orders = {0};

	if (!vc_is_in_turn(view))
		return orders;

	struct search_turn turn =
		search_best_turn(&rules, &view->duel.position, BUDGET, bot_random);

	if (vc_is_offered_draw(view) && turn.worth <= HOPELESS) {
		PUSH(arena, orders, ACCEPT_DRAW);
		return orders;
	}
	for (size_t i = 0; i < turn.count; i++)
		PUSH(arena, orders, vc_action_text(arena, decode(turn.moves[i])));
	return orders;
}
