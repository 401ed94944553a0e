/* What moves and the other actions share: paying, skipping an order, and taking a segment. */
#include "games/neutronium/model/round.h"

bool nt_skip(struct round *round, seat_t seat, const struct nt_order *order, segment_t segment,
	     const char *reason)
{
	TELL(round, AUDIENCE_OF(seat), "neutronium.event.skipped", ARG_SEAT("seat", seat),
	     ARG_ORDERS("order", nt_order_show(round->arena, order)),
	     ARG_MESSAGE("reason", MESSAGE(round->arena, reason, ARG_SEGMENT("segment", segment))));
	return false;
}

bool nt_pay(struct round *round, seat_t seat, int price)
{
	int *nn = &round->board->empires[seat].nn;

	if (*nn < price)
		return false;
	*nn -= price;
	return true;
}

bool nt_gain_entry(struct round *round, seat_t seat, const struct nt_order *order,
		   segment_t segment)
{
	int toll = nt_toll(round->board, seat, segment);

	if (round->board->ground[segment].partner == seat)
		return nt_skip(round, seat, order, segment, "neutronium.skip.partner");
	if (!nt_pay(round, seat, toll))
		return nt_skip(round, seat, order, segment, "neutronium.skip.toll");
	if (toll)
		TELL(round, AUDIENCE_ALL, "neutronium.event.toll", ARG_SEAT("seat", seat),
		     ARG_NUMBER("nn", toll), ARG_SEGMENT("segment", segment));
	return true;
}

void nt_occupy(struct round *round, seat_t seat, segment_t segment)
{
	struct ground *ground = &round->board->ground[segment];

	if (ground->port)
		TELL(round, AUDIENCE_ALL, "neutronium.event.port-lost",
		     ARG_SEGMENT("segment", segment));
	if (ground->partner)
		TELL(round, AUDIENCE_ALL, "neutronium.event.share-lost",
		     ARG_SEAT("seat", ground->partner), ARG_SEGMENT("segment", segment));
	*ground = (struct ground){.holder = seat};
}
