/*
 * The one palette of every PNG: the inks under their own numbers, and then the blends that the
 * edges of shapes need most. Painting looks its result up, so no pixel is ever held as RGB.
 */
#ifndef TURNPOST_RENDER_PALETTE_H
#define TURNPOST_RENDER_PALETTE_H

#include "base/picture.h"

#define PALETTE_SIZE 256
/* A shape covers a pixel by 0 to this many parts. */
#define FULL_COVER 6

struct palette {
	int count;
	uint8_t colours[PALETTE_SIZE][3];
	/* The nearest colour to an ink that partly covers another colour. */
	uint8_t blends[INK_COUNT][FULL_COVER][PALETTE_SIZE];
};

NEVER_NULL const struct palette *palette_get(void);

#endif
