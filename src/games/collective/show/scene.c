#include "games/collective/show/scene.h"

#include "games/collective/model/map.h"

#define FARTHEST_SHOWN 3

static void add_if_near(struct arena *arena, struct cells *scene, const struct cc_board *board,
			struct hex cell)
{
	FOR_EACH_UNIT (unit, board)
		if (hex_distance(unit->cell, cell) <= FARTHEST_SHOWN) {
			cc_cells_add(arena, scene, cell);
			return;
		}
}

struct cells cc_scene(struct arena *arena, const struct cc_board *board)
{
	struct cells scene = {0};
	struct map map;

	cc_map(board, &map);
	if (!board->unit_count)
		cc_cells_add(arena, &scene, (struct hex){0, 0});
	for (int site = 1; site < map.count; site++)
		cc_cells_add(arena, &scene, map.sites[site].cell);
	for (int i = 0; i < board->marker_count; i++)
		add_if_near(arena, &scene, board, board->markers[i]);
	FOR_EACH_SEAT (seat, board->settings.seats) {
		const struct network *network = &board->networks[seat];

		if (network->has_trap)
			add_if_near(arena, &scene, board, network->trap);
		if (cc_travels(network->last.verb))
			add_if_near(arena, &scene, board, network->last.from);
	}
	return scene;
}

const struct cc_board *cc_without_secrets(struct arena *arena, const struct cc_board *board)
{
	struct cc_board *open = arena_copy(arena, board, sizeof *board);
	bool hides = false;

	FOR_EACH_UNIT (unit, open) {
		hides |= unit->kind != cc_public_kind(unit->kind);
		unit->kind = cc_public_kind(unit->kind);
	}
	FOR_EACH_SEAT (seat, board->settings.seats) {
		struct network *network = &open->networks[seat];

		hides |= network->has_trap || network->reserve[MOTHERSHIP] ||
			 network->reserve[DECOY];
		network->has_trap = false;
		network->reserve[SHIP] = cc_ships_in_reserve(board, seat);
		network->reserve[MOTHERSHIP] = network->reserve[DECOY] = 0;
	}
	return hides && !cc_is_over(board) ? open : board;
}

bool cc_has_marker(const struct cc_board *board, struct hex cell)
{
	for (int i = 0; i < board->marker_count; i++)
		if (hex_equal(board->markers[i], cell))
			return true;
	return false;
}

seat_t cc_trapper(const struct cc_board *board, struct hex cell)
{
	FOR_EACH_SEAT (seat, board->settings.seats)
		if (board->networks[seat].has_trap && hex_equal(board->networks[seat].trap, cell))
			return seat;
	return 0;
}
