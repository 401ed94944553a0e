/*
 * The structure as a graph, since the table is endless and no array can hold it. A site is an
 * occupied cell or an empty one beside it, which are all the cells that an action can name.
 */
#ifndef TURNPOST_GAMES_COLLECTIVE_MODEL_MAP_H
#define TURNPOST_GAMES_COLLECTIVE_MODEL_MAP_H

#include "games/collective/model/board.h"

#define MAX_SITES (1 + MAX_UNITS * (1 + HEX_SIDES))
#define MAP_SLOT_BITS 12
/* The site that stands for every other cell. It is empty, and its own neighbour. */
#define NOWHERE 0

struct site {
	struct hex cell;
	const struct unit *top; /* NULL if empty */
	short height;           /* may be changed for a while, to lift a unit or try a landing */
	short next[HEX_SIDES];
};

/* It points into its board, so it is good until a unit is put or taken. */
struct map {
	int count;
	int first_empty; /* the occupied sites run from 1 up to this, lowest first */
	short slots[1 << MAP_SLOT_BITS];
	struct site sites[MAX_SITES];
};

/* A set of sites. Only the entries below the map's count mean anything. */
struct site_set {
	bool has[MAX_SITES];
};

void cc_map(const struct cc_board *board, struct map *map);
int cc_site(const struct map *map, struct hex cell);

static inline const struct site *cc_beside(const struct map *map, int site, int side)
{
	return &map->sites[map->sites[site].next[side % HEX_SIDES]];
}

/* Finds the sites whose emptying would split the structure. Returns whether it is whole. */
bool cc_find_joints(const struct map *map, struct site_set *joints);

/* C9: whether lifting the site's top unit would split the structure. */
static inline bool cc_is_pinned(const struct map *map, const struct site_set *joints, int site)
{
	return joints->has[site] && map->sites[site].height == 1;
}

/* C25: the lowest bare wreck that the structure can do without, or NOWHERE. */
int cc_free_wreck(const struct map *map);

#endif
