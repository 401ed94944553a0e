#include "games/neutronium/model/prospects.h"

bool nt_is_possible(const struct nt_board *board, seat_t seat, struct nt_order order)
{
	struct nt_board trial = *board;

	return nt_may_order(board, seat, order.verb) &&
	       nt_act(&(struct round){.board = &trial}, seat, &order);
}

region_t nt_sites(const struct nt_board *board, seat_t seat, enum verb verb)
{
	region_t open = WHOLE_MAP & ~nt_foreign_bases(board, seat), sites = 0;

	FOR_EACH_SEGMENT (segment, open)
		if ((verb != PORT || nt_has_deposit(segment)) &&
		    nt_is_possible(board, seat, (struct nt_order){verb, 0, {segment}, 1}))
			sites |= REGION_OF(segment);
	return sites;
}

static void list_moves(const struct nt_board *board, seat_t seat, struct prospects *actions)
{
	region_t manned = nt_estate(board, seat).manned, open = ~nt_closed_to(board, seat);

	FOR_EACH_SEGMENT (from, manned) {
		FOR_EACH_SEGMENT (to, nt_neighbours(from) & open) {
			int room = SEGMENT_ROOM - nt_armies(board, seat, to);

			if (nt_toll(board, seat, to) > board->empires[seat].nn)
				continue;
			for (int n = nt_least(board->ground[from].armies, room); n > 0; n--)
				actions->items[actions->count++] =
					(struct nt_order){MOVE, n, {from, to}, 2};
		}
	}
}

void nt_list_actions(const struct nt_board *board, seat_t seat, struct prospects *actions)
{
	struct nt_board trial = *board;
	region_t deposits = nt_sites(board, seat, PORT);

	actions->count = 0;
	list_moves(board, seat, actions);
	for (int n = 1; n <= MAX_RECRUITS; n++)
		if (nt_act(&(struct round){.board = &trial}, seat, &(struct nt_order){RECRUIT, 1}))
			actions->items[actions->count++] = (struct nt_order){RECRUIT, n};
	FOR_EACH_SEGMENT (segment, deposits)
		actions->items[actions->count++] = (struct nt_order){PORT, 0, {segment}, 1};
	if (nt_is_possible(board, seat, (struct nt_order){RESEARCH}))
		actions->items[actions->count++] = (struct nt_order){RESEARCH};
}

region_t nt_enemy_armies(const struct nt_board *board, seat_t seat)
{
	region_t manned = 0;

	FOR_EACH_SEGMENT (segment, WHOLE_MAP)
		if (board->ground[segment].armies && board->ground[segment].holder != seat)
			manned |= REGION_OF(segment);
	return manned;
}
