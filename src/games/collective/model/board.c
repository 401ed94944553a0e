#include "games/collective/model/board.h"

#include <string.h>

#include "model/options.h"

struct settings cc_settings(const struct game_setup *setup)
{
	const struct facts *options = &setup->options;

	return (struct settings){
		.seats = setup->seats,
		.rounds = option_number(options, "rounds", 0),
		.marker_period = option_is(options, "powerups", "off")
					 ? 0
					 : option_number(options, "powerup-every", 0),
		.timing = option_is(options, "clock", "none")   ? UNTIMED
			  : option_is(options, "clock", "game") ? TIMED_BY_POOL
								: TIMED_BY_PERIOD,
	};
}

int cc_ground(const struct cc_board *board, struct hex cell)
{
	int low = 0, high = board->unit_count;

	while (low < high) {
		int middle = (low + high) / 2;

		if (hex_is_lower(board->units[middle].cell, cell))
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

int cc_height(const struct cc_board *board, struct hex cell)
{
	int ground = cc_ground(board, cell), above = ground;

	while (above < board->unit_count && hex_equal(board->units[above].cell, cell))
		above++;
	return above - ground;
}

int cc_level(const struct cc_board *board, const struct unit *unit)
{
	return (int)(unit - board->units) - cc_ground(board, unit->cell) + 1;
}

const struct unit *cc_top(const struct cc_board *board, struct hex cell)
{
	int height = cc_height(board, cell);

	return height ? &board->units[cc_ground(board, cell) + height - 1] : NULL;
}

int cc_occupied_neighbours(const struct cc_board *board, struct hex cell)
{
	int count = 0;

	for (int side = 0; side < HEX_SIDES; side++)
		count += cc_height(board, hex_neighbour(cell, side)) > 0;
	return count;
}

struct unit *cc_put(struct cc_board *board, struct unit unit)
{
	int index = cc_ground(board, unit.cell) + cc_height(board, unit.cell);
	struct unit *place = &board->units[index];

	memmove(place + 1, place, (board->unit_count++ - index) * sizeof *place);
	*place = unit;
	return place;
}

struct unit cc_take(struct cc_board *board, int index)
{
	struct unit *place = &board->units[index], taken = *place;

	memmove(place, place + 1, (--board->unit_count - index) * sizeof *place);
	return taken;
}

void cc_put_marker(struct cc_board *board, struct hex cell)
{
	int at = board->marker_count++;

	for (; at > 0 && hex_is_lower(cell, board->markers[at - 1]); at--)
		board->markers[at] = board->markers[at - 1];
	board->markers[at] = cell;
}

bool cc_take_marker(struct cc_board *board, struct hex cell)
{
	for (int i = 0; i < board->marker_count; i++)
		if (hex_equal(board->markers[i], cell)) {
			memmove(&board->markers[i], &board->markers[i + 1],
				(--board->marker_count - i) * sizeof cell);
			return true;
		}
	return false;
}

int cc_count(const struct cc_board *board, seat_t seat, enum kind kind)
{
	int count = 0;

	FOR_EACH_UNIT (unit, board)
		count += unit->owner == seat && unit->kind == kind;
	return count;
}

int cc_ships_on_table(const struct cc_board *board, seat_t seat)
{
	int count = 0;

	FOR_EACH_UNIT (unit, board)
		count += unit->owner == seat && cc_is_ship(unit->kind);
	return count;
}

int cc_ships_in_reserve(const struct cc_board *board, seat_t seat)
{
	const int *reserve = board->networks[seat].reserve;

	return reserve[MOTHERSHIP] + reserve[DECOY] + reserve[SHIP];
}

int cc_living(const struct cc_board *board)
{
	int count = 0;

	FOR_EACH_SEAT (seat, board->settings.seats)
		count += !board->networks[seat].fallen;
	return count;
}

bool cc_all_activated(const struct cc_board *board)
{
	set_t activated = 0;

	FOR_EACH_UNIT (unit, board)
		if (cc_is_ship(unit->kind))
			activated |= ONLY(unit->owner);
	return __builtin_popcount(activated) == cc_living(board);
}

bool cc_has_room(const struct cc_board *board)
{
	return board->unit_count < MAX_UNITS;
}

bool cc_has_all_decoys(const struct cc_board *board, seat_t seat)
{
	return cc_count(board, seat, DECOY) >= MAX_DECOYS;
}

bool cc_is_surrounded_ship(const struct cc_board *board, const struct unit *unit)
{
	return cc_is_ship(unit->kind) && cc_occupied_neighbours(board, unit->cell) == HEX_SIDES;
}

bool cc_is_vital(const struct cc_board *board, const struct unit *ship)
{
	return ship->kind == MOTHERSHIP || board->networks[ship->owner].reserve[MOTHERSHIP];
}

struct network cc_fallen_network(const struct network *network)
{
	return (struct network){.fallen = true, .moves = network->moves, .last = network->last};
}

void cc_shuffle_ships(struct cc_board *board, seat_t seat, struct stream *stream)
{
	int placed = cc_ships_on_table(board, seat), waiting = cc_ships_in_reserve(board, seat);
	/* A reserve holds one Decoy at most, and the table two. */
	int from = waiting > 1 ? placed : 0, until = placed + (waiting && placed <= MAX_DECOYS);
	int mind = from + (until > from ? (int)stream_below(stream, until - from) : 0), index = 0;
	int *reserve = board->networks[seat].reserve;

	FOR_EACH_UNIT (unit, board)
		if (unit->owner == seat && cc_is_ship(unit->kind))
			unit->kind = index++ == mind ? MOTHERSHIP : DECOY;
	reserve[MOTHERSHIP] = mind == placed;
	reserve[DECOY] = waiting - reserve[MOTHERSHIP];
	reserve[SHIP] = 0;
}
