/* The rotation, and every action but a move. */
#include "games/neutronium/model/round.h"

static bool recruit(struct round *round, seat_t seat, const struct nt_order *order)
{
	struct nt_board *board = round->board;
	segment_t base = nt_base(board, seat);
	int room = SEGMENT_ROOM - board->ground[base].armies;
	int reserve = MAX_ARMIES - nt_estate(board, seat).armies;
	int count = nt_least(order->number, nt_least(room, reserve));

	if (!count)
		return nt_skip(round, seat, order, base,
			       room ? "neutronium.skip.no-reserve" : "neutronium.skip.full");
	while (count && !nt_pay(round, seat, count * board->settings.army_cost))
		count--;
	if (!count)
		return nt_skip(round, seat, order, base, "neutronium.skip.money");
	board->ground[base].armies += count;
	TELL(round, AUDIENCE_ALL, "neutronium.event.recruited", ARG_SEAT("seat", seat),
	     ARG_NUMBER("n", count), ARG_SEGMENT("segment", base),
	     ARG_NUMBER("nn", count * board->settings.army_cost));
	return true;
}

static bool build_port(struct round *round, seat_t seat, const struct nt_order *order)
{
	segment_t segment = order->path[0];
	struct ground *ground = &round->board->ground[segment];
	int price = round->board->settings.port_cost;

	if (ground->holder != seat)
		return nt_skip(round, seat, order, segment, "neutronium.skip.not-held");
	if (ground->port)
		return nt_skip(round, seat, order, segment, "neutronium.skip.has-port");
	if (!nt_pay(round, seat, price))
		return nt_skip(round, seat, order, segment, "neutronium.skip.money");
	ground->port = true;
	TELL(round, AUDIENCE_ALL, "neutronium.event.built", ARG_SEAT("seat", seat),
	     ARG_SEGMENT("segment", segment), ARG_NUMBER("nn", price));
	return true;
}

static bool research(struct round *round, seat_t seat, const struct nt_order *order)
{
	int *level = &round->board->empires[seat].tech;
	int price = round->board->settings.research_cost;
	segment_t base = nt_base(round->board, seat);

	if (*level == MAX_TECH)
		return nt_skip(round, seat, order, base, "neutronium.skip.top-level");
	if (!nt_pay(round, seat, price))
		return nt_skip(round, seat, order, base, "neutronium.skip.money");
	++*level;
	TELL(round, AUDIENCE_ALL, "neutronium.event.researched", ARG_SEAT("seat", seat),
	     ARG_NUMBER("level", *level), ARG_NUMBER("nn", price));
	return true;
}

static bool has_army_in_touch(const struct nt_board *board, seat_t seat, segment_t target)
{
	region_t manned = nt_estate(board, seat).manned;

	FOR_EACH_SEGMENT (segment, manned)
		if (nt_hexes_touch(HEX_OF(segment), HEX_OF(target)))
			return true;
	return false;
}

/* N22 */
static bool capture(struct round *round, seat_t seat, const struct nt_order *order)
{
	segment_t segment = order->path[0];
	const struct ground *ground = &round->board->ground[segment];

	if (!ground->holder || ground->holder == seat)
		return nt_skip(round, seat, order, segment, "neutronium.skip.no-rival");
	if (ground->armies || ground->port)
		return nt_skip(round, seat, order, segment, "neutronium.skip.guarded");
	if (!has_army_in_touch(round->board, seat, segment))
		return nt_skip(round, seat, order, segment, "neutronium.skip.out-of-reach");
	if (!nt_gain_entry(round, seat, order, segment))
		return false;
	TELL(round, AUDIENCE_ALL, "neutronium.event.captured", ARG_SEAT("seat", seat),
	     ARG_SEGMENT("segment", segment), ARG_SEAT("loser", ground->holder));
	nt_occupy(round, seat, segment);
	return true;
}

bool nt_act(struct round *round, seat_t seat, const struct nt_order *order)
{
	static bool (*const deeds[VERBS])(struct round *, seat_t, const struct nt_order *) = {
		[MOVE] = nt_move,      [RECRUIT] = recruit, [PORT] = build_port,
		[RESEARCH] = research, [CAPTURE] = capture,
	};

	return deeds[order->verb] && deeds[order->verb](round, seat, order);
}

/* N6 */
void nt_play_actions(struct round *round)
{
	struct nt_board *board = round->board;

	for (int turn = 0; turn < MAX_ACTIONS; turn++) {
		for (int place = 0; place < board->settings.seats; place++) {
			seat_t seat = nt_seat_in_turn(board, place);
			const struct nt_order *seizure =
				nt_sheet_find(round->sheets[seat], CAPTURE, 0);
			const struct nt_order *action = nt_sheet_action(round->sheets[seat], turn);

			if (seizure && turn == 0)
				nt_act(round, seat, seizure);
			if (action)
				nt_act(round, seat, action);
		}
	}
	FOR_EACH_SEGMENT (segment, WHOLE_MAP)
		board->ground[segment].spent = 0;
}
