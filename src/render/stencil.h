/*
 * A stencil says which pixels an outline covers, and how far. Cairo cuts each one once, and it is
 * kept: boards, pieces and words come again in picture after picture.
 */
#ifndef TURNPOST_RENDER_STENCIL_H
#define TURNPOST_RENDER_STENCIL_H

#include <glib.h>

#include "base/picture.h"

/* Outlines are measured in this many steps to a pixel. */
#define STEPS 4

/* Its bytes are the stencil's name, so it has no padding and no pointers. */
struct outline {
	int32_t kind;         /* enum shape_kind */
	int32_t radius;       /* or the size of a text's letters */
	int32_t stroke, dash; /* without a stroke it is filled */
	int32_t bold, alignment, room;
	int32_t count;  /* of the numbers that follow */
	int32_t tail[]; /* x and y of each point, or a text and at least one NUL */
};

static inline size_t outline_size(const struct outline *outline)
{
	return sizeof *outline + outline->count * sizeof *outline->tail;
}

/* Pixels in a row that are covered alike. */
struct run {
	int16_t x, y;
	uint16_t length, cover;
};

/* Returns a new reference to an array of runs. */
GBytes *stencil_of(const struct outline *outline);

#endif
