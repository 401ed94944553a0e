#include "model/hex.h"

#include <math.h>

struct point hex_centre(struct hex cell, double radius)
{
	return (struct point){radius * sqrt(3) * (cell.q - cell.r / 2.0), -radius * 1.5 * cell.r};
}

struct points hex_corners(struct arena *arena, struct point centre, double radius)
{
	return points_round(arena, centre, radius, HEX_SIDES, 0);
}
