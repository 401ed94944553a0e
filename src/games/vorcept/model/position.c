#include "games/vorcept/model/position.h"

#include <glib.h>

const struct kind_traits vc_kinds[KINDS] = {
	[HOST] = {"host", "vorcept.kind.host", NULL, 1, 'H'},
	[DRONE] = {"drone", "vorcept.kind.drone", "drones", 2, 'D'},
	[SCOUT] = {"scout", "vorcept.kind.scout", "scouts", 3, 'S'},
	[VECTOR] = {"vector", "vorcept.kind.vector", "vectors", 4, 'V'},
	[BLOCK] = {"block", "vorcept.kind.block", "blocks", 0, '#'},
	[LUMENA] = {"lumena", "pit.kind.lumena", NULL, 1, 'L'},
	/* In many typefaces I looks like the other seat's l. */
	[IMP] = {"imp", "pit.kind.imp", "imps", 2, 'M'},
	[GARGOYLE] = {"gargoyle", "pit.kind.gargoyle", "gargoyles", 4, 'G'},
	[BALOR] = {"balor", "pit.kind.balor", "balors", 1, 'B'},
	[LAVA] = {"lava", "pit.kind.lava", "lava", 0, '~'},
};

char vc_letter(seat_t seat, enum kind kind)
{
	return seat == 1 ? vc_kinds[kind].letter : g_ascii_tolower(vc_kinds[kind].letter);
}

bool vc_is_within(int size, struct hex cell)
{
	return hex_distance(cell, (struct hex){size, size}) < size;
}

bool vc_is_edge(const struct position *position, cell_t cell)
{
	FOR_EACH_SIDE (side) {
		enum ground ground = position->at[vc_next(cell, side)].ground;

		if (ground == OUTSIDE || ground == HOLE)
			return true;
	}
	return false;
}

int vc_side_towards(cell_t from, cell_t to)
{
	struct hex start = vc_hex(from), end = vc_hex(to);
	int length = hex_distance(start, end);

	FOR_EACH_SIDE (side) {
		struct hex step = hex_neighbour((struct hex){0, 0}, side);

		if (length && start.q + length * step.q == end.q &&
		    start.r + length * step.r == end.r)
			return side;
	}
	return -1;
}

int vc_pieces_round(const struct position *position, cell_t cell, seat_t seat)
{
	int count = 0;

	FOR_EACH_SIDE (side)
		count += position->at[vc_next(cell, side)].seat == seat;
	return count;
}

int vc_free_neighbours(const struct position *position, cell_t cell)
{
	bool fireproof = vc_is_fireproof(position->at[cell].kind);
	int count = 0;

	FOR_EACH_SIDE (side)
		count += fireproof ? vc_is_open(position, vc_next(cell, side))
				   : vc_is_empty(position, vc_next(cell, side));
	return count;
}

int vc_pylon_corners(const struct position *position, seat_t seat)
{
	int held[2] = {0};

	if (!position->pylon)
		return 0;
	FOR_EACH_SIDE (side)
		held[side % 2] += position->at[vc_next(position->pylon, side)].seat == seat;
	return held[0] > held[1] ? held[0] : held[1];
}

bool vc_is_by_pylon(const struct position *position, cell_t cell)
{
	return position->pylon && vc_distance(cell, position->pylon) == 1;
}

bool vc_is_tied(const struct position *position, cell_t cell)
{
	struct square piece = position->at[cell];

	if (!position->is_pit || !piece.seat || piece.kind == LUMENA)
		return false;

	cell_t lumena = position->leader[vc_opponent(piece.seat)];

	return lumena && vc_distance(cell, lumena) == 1 &&
	       vc_pieces_round(position, lumena, piece.seat) == 1;
}

static void mark_round(const struct position *position, cell_t cell, bool reached[GRID])
{
	FOR_EACH_SIDE (side) {
		cell_t next = vc_next(cell, side);

		if (reached[next])
			continue;
		reached[next] = true;
		if (position->is_pit && position->at[next].seat == position->turn)
			mark_round(position, next, reached);
	}
}

void vc_mark_summoning_reach(const struct position *position, bool reached[GRID])
{
	mark_round(position, position->leader[position->turn], reached);
}

void vc_put(struct position *position, cell_t cell, seat_t seat, enum kind kind)
{
	position->at[cell].seat = (uint8_t)seat;
	position->at[cell].kind = kind;
	if (kind == vc_leader_kind(position))
		position->leader[seat] = cell;
}

void vc_end(struct position *position, seat_t winner, enum ending ending)
{
	position->stage = OVER;
	position->winner = winner;
	position->ending = ending;
	position->turn = position->actions_left = position->quiet = 0;
	position->acted = NO_CELL;
	position->summoned = false;
}
