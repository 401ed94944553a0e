/* How both back ends paint: the colours of the inks, and the measures of strokes and corners. */
#ifndef TURNPOST_RENDER_PICTURE_INKS_H
#define TURNPOST_RENDER_PICTURE_INKS_H

#include <math.h>

#include "model/picture.h"

struct ink_colour {
	const char *name;
	uint32_t rgb;
};

/* On light paper. templates/web/static/picture.css repeats them, and adds those for dark. */
extern const struct ink_colour ink_colours[INK_COUNT];

static inline double stroke_width(struct paint paint)
{
	return paint.width > 0 ? paint.width : 1;
}

/* Of a dash and of a gap alike, before the round ends are added. */
static inline double dash_length(struct paint paint)
{
	return 2 + 2 * stroke_width(paint);
}

/* The radius as far as a box between these corners has room for it. */
static inline double corner_radius(struct point one, struct point other, double radius)
{
	return fmin(radius, fmin(fabs(other.x - one.x), fabs(other.y - one.y)) / 2);
}

#endif
