#include "games/neutronium/model/board.h"

#define SEGMENTS_PER_LEVEL 3

seat_t nt_seat_of(const struct nt_board *board, enum race race)
{
	FOR_EACH_SEAT (seat, board->settings.seats)
		if (board->empires[seat].race == race)
			return seat;
	return 0;
}

seat_t nt_seat_in_turn(const struct nt_board *board, int place)
{
	return (board->first - 1 + place) % board->settings.seats + 1;
}

segment_t nt_base(const struct nt_board *board, seat_t seat)
{
	return SEGMENT_AT(board->empires[seat].home, PART_OUTER);
}

region_t nt_foreign_bases(const struct nt_board *board, seat_t seat)
{
	region_t bases = 0;

	FOR_EACH_SEAT (other, board->settings.seats)
		if (other != seat)
			bases |= REGION_OF(nt_base(board, other));
	return bases;
}

int nt_armies(const struct nt_board *board, seat_t seat, segment_t segment)
{
	return board->ground[segment].holder == seat ? board->ground[segment].armies : 0;
}

struct estate nt_estate(const struct nt_board *board, seat_t seat)
{
	struct estate estate = {0};

	for (segment_t segment = 0; segment < SEGMENTS; segment++) {
		const struct ground *ground = &board->ground[segment];

		if (ground->partner == seat)
			estate.shares |= REGION_OF(segment);
		if (ground->holder != seat)
			continue;
		estate.held |= REGION_OF(segment);
		estate.manned |= ground->armies ? REGION_OF(segment) : 0;
		estate.ports |= ground->port ? REGION_OF(segment) : 0;
		estate.armies += ground->armies;
	}
	return estate;
}

region_t nt_closed_to(const struct nt_board *board, seat_t seat)
{
	return nt_foreign_bases(board, seat) | nt_estate(board, seat).shares;
}

int nt_port_income(const struct nt_board *board, seat_t seat, int ports)
{
	static const int pay[RING_HEXES + 1] = {0, 2, 5, 10, 18, 30, 50};

	return pay[ports] +
	       (board->empires[seat].race == IIT ? ports * board->settings.port_bonus : 0);
}

int nt_income(const struct nt_board *board, seat_t seat, const struct estate *estate)
{
	int held = nt_size(estate->held);

	return held + nt_size(estate->shares) +
	       nt_port_income(board, seat, nt_size(estate->ports)) +
	       nt_least(held, SEGMENTS_PER_LEVEL * board->empires[seat].tech);
}

int nt_toll(const struct nt_board *board, seat_t seat, segment_t segment)
{
	seat_t holder = board->ground[segment].holder;
	bool due = board->universe >= TOLL_FROM && holder && holder != seat &&
		   board->empires[holder].race == MITO;

	return due ? board->settings.toll : 0;
}

int nt_paradox_prize(int round)
{
	static const int prizes[ROUNDS + 1] = {[2] = 5, [4] = 5, [6] = 10};

	return prizes[round];
}

seat_t nt_core_leader(const struct nt_board *board)
{
	int held[MAX_PLAYERS + 1] = {0}, most = 0;
	seat_t leader = 0;

	for (enum part part = 0; part < PARTS; part++)
		held[board->ground[SEGMENT_AT(CORE, part)].holder]++;
	FOR_EACH_SEAT (seat, board->settings.seats) {
		if (held[seat] >= most) {
			leader = held[seat] > most ? seat : 0;
			most = held[seat];
		}
	}
	return leader;
}
