/*
 * The grid of every hex game. The neighbours of (q, r), in order round the cell, are (q+1, r),
 * (q+1, r+1), (q, r+1), (q-1, r), (q-1, r-1) and (q, r-1).
 */
#ifndef TURNPOST_MODEL_HEX_H
#define TURNPOST_MODEL_HEX_H

#include <stdlib.h>

#include "model/picture.h"

#define HEX_SIDES 6

struct hex {
	int q, r;
};

/* The direction is any number from 0, taken round the cell. */
static inline struct hex hex_neighbour(struct hex cell, int direction)
{
	static const struct hex steps[] = {{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}, {0, -1}};
	struct hex step = steps[direction % HEX_SIDES];

	return (struct hex){cell.q + step.q, cell.r + step.r};
}

static inline bool hex_equal(struct hex one, struct hex other)
{
	return one.q == other.q && one.r == other.r;
}

/* By q, and then by r. */
static inline bool hex_is_lower(struct hex one, struct hex other)
{
	return one.q != other.q ? one.q < other.q : one.r < other.r;
}

static inline int hex_distance(struct hex one, struct hex other)
{
	int q = one.q - other.q, r = one.r - other.r;

	return (abs(q) + abs(r) + abs(q - r)) / 2;
}

/*
 * Drawn, a cell has a corner at its top and `radius` from centre to corner. q runs to the right
 * and r up to the left, and (0, 0) lies at the origin.
 */
struct point hex_centre(struct hex cell, double radius);
struct points hex_corners(struct arena *arena, struct point centre, double radius);

#endif
