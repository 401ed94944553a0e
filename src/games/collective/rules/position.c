/* Whether the game can go on from a position that someone has written. */
#include "games/collective/model/actions.h"
#include "games/collective/rules/state.h"
#include "games/collective/show/phrases.h"

static const struct message *network_fault(struct arena *arena, const struct cc_board *board,
					   seat_t seat)
{
	const struct network *network = &board->networks[seat];

	if (network->fallen)
		return NULL;
	if (network->reserve[MOTHERSHIP] + cc_count(board, seat, MOTHERSHIP) != 1)
		return MESSAGE(arena, "collective.position.mothership", ARG_SEAT("seat", seat));
	if (cc_count(board, seat, DECOY) > MAX_DECOYS)
		return MESSAGE(arena, "collective.position.decoys", ARG_SEAT("seat", seat));
	return NULL;
}

/* C3, C27: only the deadline of a move can skip a turn that play did not. */
static bool is_stuck(const struct cc_board *board)
{
	return !cc_is_over(board) && board->settings.timing != TIMED_BY_PERIOD &&
	       !cc_can_act(board, board->turn);
}

static const struct message *board_fault(struct arena *arena, const struct cc_board *board)
{
	const struct message *wrong = NULL;
	struct site_set joints;
	struct map map;

	FOR_EACH_UNIT (unit, board) {
		if (unit->kind == SHIP)
			return MESSAGE(arena, "collective.position.ship",
				       ARG_CELL(arena, "cell", unit->cell));
		if (board->networks[unit->owner].fallen)
			return MESSAGE(arena, "collective.position.fallen-unit",
				       ARG_CELL(arena, "cell", unit->cell));
	}
	FOR_EACH_SEAT (seat, board->settings.seats)
		if ((wrong = network_fault(arena, board, seat)))
			return wrong;
	cc_map(board, &map);
	if (!cc_find_joints(&map, &joints))
		return MESSAGE(arena, "collective.position.split");
	if (board->networks[cc_is_over(board) ? board->winner : board->turn].fallen)
		return MESSAGE(arena, "collective.position.fallen-seat");
	if (!cc_is_over(board) && cc_living(board) < 2)
		return MESSAGE(arena, "collective.position.alone");
	if (is_stuck(board))
		return MESSAGE(arena, "collective.position.stuck", ARG_SEAT("seat", board->turn));
	return NULL;
}

struct game_state *cc_state_read(struct arena *arena, const struct game_setup *setup,
				 const struct facts *facts, const struct message **wrong)
{
	struct cc_state *state = NEW(arena, struct cc_state);

	if ((*wrong = cc_read_facts(arena, setup, facts, &state->board)))
		return NULL;
	FOR_EACH_SEAT (seat, setup->seats)
		state->board.networks[seat].reserve[SHIP] = 0;
	*wrong = board_fault(arena, &state->board);
	return *wrong ? NULL : (struct game_state *)state;
}
