#include "games/collective/model/map.h"

#include <string.h>

static unsigned slot_of(const struct map *map, struct hex cell)
{
	unsigned slot = ((unsigned)cell.q * 0x9e3779b1U + (unsigned)cell.r * 0x7feb352dU) >>
			(32 - MAP_SLOT_BITS);

	while (map->slots[slot] && !hex_equal(map->sites[map->slots[slot]].cell, cell))
		slot = (slot + 1) % COUNT_OF(map->slots);
	return slot;
}

int cc_site(const struct map *map, struct hex cell)
{
	return map->slots[slot_of(map, cell)];
}

static int add_site(struct map *map, struct hex cell)
{
	short *slot = &map->slots[slot_of(map, cell)];

	if (!*slot) {
		*slot = map->count++;
		map->sites[*slot] = (struct site){cell};
	}
	return *slot;
}

static void link_sites(struct map *map, int one, int side, int other)
{
	map->sites[one].next[side] = other;
	map->sites[other].next[(side + HEX_SIDES / 2) % HEX_SIDES] = one;
}

void cc_map(const struct cc_board *board, struct map *map)
{
	memset(map->slots, 0, sizeof map->slots);
	map->sites[NOWHERE] = (struct site){0};
	map->count = 1;
	FOR_EACH_UNIT (unit, board) {
		struct site *site = &map->sites[add_site(map, unit->cell)];

		site->top = unit;
		site->height++;
	}
	map->first_empty = map->count;
	for (int site = 1; site < map->count; site++)
		for (int side = 0; side < HEX_SIDES; side++) {
			if (map->sites[site].next[side])
				continue;

			struct hex cell = hex_neighbour(map->sites[site].cell, side);
			int other =
				site < map->first_empty ? add_site(map, cell) : cc_site(map, cell);

			if (other)
				link_sites(map, site, side, other);
		}
}

struct walk {
	const struct map *map;
	struct site_set *joints;
	int visits;
	short order[MAX_SITES];
};

/* Tarjan's search for cut vertices. Returns the earliest visit that this branch touches. */
static int visit(struct walk *walk, int site)
{
	int order = walk->order[site] = ++walk->visits, earliest = order, hanging = 0;

	for (int side = 0; side < HEX_SIDES; side++) {
		int other = walk->map->sites[site].next[side], touched = walk->order[other];

		if (!walk->map->sites[other].height)
			continue;
		if (!touched) {
			touched = visit(walk, other);
			hanging += touched >= order;
		}
		if (touched < earliest)
			earliest = touched;
	}
	walk->joints->has[site] = hanging > (order == 1);
	return earliest;
}

bool cc_find_joints(const struct map *map, struct site_set *joints)
{
	struct walk walk;
	int parts = 0;

	walk.map = map;
	walk.joints = joints;
	walk.visits = 0;
	memset(walk.order, 0, map->count * sizeof *walk.order);
	memset(joints->has, 0, map->count);
	for (int site = 1; site < map->first_empty; site++)
		if (map->sites[site].height && !walk.order[site]) {
			visit(&walk, site);
			parts++;
		}
	return parts <= 1;
}

static int next_bare_wreck(const struct map *map, int after)
{
	for (int site = after + 1; site < map->first_empty; site++)
		if (map->sites[site].height && map->sites[site].top->kind == WRECK)
			return site;
	return NOWHERE;
}

int cc_free_wreck(const struct map *map)
{
	int wreck = next_bare_wreck(map, NOWHERE);
	struct site_set joints;

	if (wreck)
		cc_find_joints(map, &joints);
	while (wreck && joints.has[wreck])
		wreck = next_bare_wreck(map, wreck);
	return wreck;
}
