#include "games/collective/model/reach.h"

#include <string.h>

#define WEAVER_STEPS 4 /* C11 */
#define JUMPS 2        /* C13 */
#define MULTIJUMPS 10  /* C19 */

struct trip {
	struct map *map;
	int start;
	struct site_set *ends;
};

static int left_height(const struct map *map, int site, int side)
{
	return cc_beside(map, site, side + HEX_SIDES - 1)->height;
}

static int right_height(const struct map *map, int site, int side)
{
	return cc_beside(map, site, side + 1)->height;
}

/* C10: with neither shared neighbour it would lose touch, and both are a gate. */
static bool can_step(const struct map *map, int site, int side)
{
	return !cc_beside(map, site, side)->height &&
	       !left_height(map, site, side) != !right_height(map, site, side);
}

static void step(const struct trip *trip, int site, bool goes_on)
{
	for (int side = 0; side < HEX_SIDES; side++) {
		int next = trip->map->sites[site].next[side];

		if (trip->ends->has[next] || !can_step(trip->map, site, side))
			continue;
		trip->ends->has[next] = true;
		if (goes_on)
			step(trip, next, true);
	}
}

static void weave(const struct trip *trip, int path[WEAVER_STEPS + 1], int steps)
{
	if (steps == WEAVER_STEPS) {
		trip->ends->has[path[steps]] = true;
		return;
	}
	for (int side = 0; side < HEX_SIDES; side++) {
		int next = trip->map->sites[path[steps]].next[side];
		bool open = can_step(trip->map, path[steps], side);

		for (int i = 0; i < steps; i++)
			open &= path[i] != next;
		if (open) {
			path[steps + 1] = next;
			weave(trip, path, steps + 1);
		}
	}
}

/* C12, from above the ground. */
static void clamber(const struct trip *trip, int site, bool goes_on)
{
	const struct map *map = trip->map;

	for (int side = 0; side < HEX_SIDES; side++) {
		int next = map->sites[site].next[side];
		int here = map->sites[site].height, there = map->sites[next].height;
		int left = left_height(map, site, side), right = right_height(map, site, side);
		int higher = here > there ? here : there;

		if ((left > higher && right > higher) || (!there && !left && !right))
			continue;
		trip->ends->has[next] = true;
		if (there && goes_on)
			clamber(trip, next, false);
	}
}

static void climb(const struct trip *trip)
{
	const struct site *start = &trip->map->sites[trip->start];

	if (start->height) {
		clamber(trip, trip->start, true);
		return;
	}
	step(trip, trip->start, false);
	for (int side = 0; side < HEX_SIDES; side++)
		if (cc_beside(trip->map, trip->start, side)->height)
			trip->ends->has[start->next[side]] = true;
}

static bool frees_a_wreck(struct map *map, int landing)
{
	map->sites[landing].height++;

	bool frees = cc_free_wreck(map) != NOWHERE;

	map->sites[landing].height--;
	return frees;
}

/* Breadth first, so that each landing is met with the most jumps left. */
static void jump(const struct trip *trip, int jumps, bool wrecks_go)
{
	struct map *map = trip->map;
	short landings[MAX_SITES];
	int count = 1, done = 0;

	landings[0] = trip->start;
	trip->ends->has[trip->start] = true;
	for (int made = 0; made < jumps; made++)
		for (int until = count; done < until; done++) {
			int site = landings[done];

			if (made && wrecks_go && frees_a_wreck(map, site))
				continue;
			for (int side = 0; side < HEX_SIDES; side++) {
				int first = map->sites[site].next[side], landing = first;

				while (map->sites[landing].height)
					landing = map->sites[landing].next[side];
				if (landing != first && !trip->ends->has[landing]) {
					trip->ends->has[landing] = true;
					landings[count++] = landing;
				}
			}
		}
}

void cc_reach(const struct cc_board *board, struct map *map, int start, enum verb verb,
	      struct site_set *ends)
{
	struct trip trip = {map, start, ends};
	enum kind kind = map->sites[start].top->kind;

	memset(ends->has, 0, map->count);
	map->sites[start].height--;
	if (kind == JUMPER)
		jump(&trip, verb == MULTIJUMP ? MULTIJUMPS : JUMPS, cc_all_activated(board));
	else if (kind == CLIMBER)
		climb(&trip);
	else if (cc_weaves(kind))
		weave(&trip, (int[WEAVER_STEPS + 1]){start}, 0);
	else
		step(&trip, start, kind == SPRINTER);
	map->sites[start].height++;
	ends->has[start] = false;
}
