/* Whether the facts of a board agree with each other and with the rules. */
#include "games/neutronium/view.h"

/* These two return NULL, or the id of the fault. */
static const char *fault_of_seat(const struct nt_board *board, seat_t seat)
{
	const struct empire *empire = &board->empires[seat];

	FOR_EACH_SEAT (earlier, seat - 1)
		if (board->empires[earlier].race == empire->race ||
		    board->empires[earlier].home == empire->home)
			return "neutronium.position.same";
	if (board->ground[nt_base(board, seat)].holder != seat ||
	    board->ground[nt_base(board, seat)].partner)
		return "neutronium.position.base";
	if (nt_estate(board, seat).armies > MAX_ARMIES)
		return "neutronium.position.armies";
	return empire->tech && empire->race != ASTERS ? "neutronium.position.tech" : NULL;
}

static const char *fault_of_segment(const struct nt_board *board, segment_t segment)
{
	const struct ground *ground = &board->ground[segment];

	if (ground->port && (!ground->holder || !nt_has_deposit(segment)))
		return "neutronium.position.port";
	if (ground->partner && (!ground->holder || ground->holder == ground->partner))
		return "neutronium.position.shared";
	return NULL;
}

const struct message *nt_check_board(struct arena *arena, const struct nt_board *board)
{
	const char *fault;

	if (nt_universe_after(&board->settings, board->universe - 1) != board->universe)
		return MESSAGE(arena, "neutronium.position.universe",
			       ARG_NUMBER("universe", board->universe));
	if ((board->universe >= VARIANTS_FROM) != (board->variant != BASIC_COMBAT))
		return MESSAGE(arena, "neutronium.position.variant");
	FOR_EACH_SEAT (seat, board->settings.seats)
		if ((fault = fault_of_seat(board, seat)))
			return MESSAGE(arena, fault, ARG_NUMBER("seat", seat));
	FOR_EACH_SEGMENT (segment, WHOLE_MAP)
		if ((fault = fault_of_segment(board, segment)))
			return MESSAGE(arena, fault, ARG_SEGMENT("segment", segment));
	return NULL;
}
