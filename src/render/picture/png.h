/* A picture as a PNG in the light inks, for mail. */
#ifndef TURNPOST_RENDER_PICTURE_PNG_H
#define TURNPOST_RENDER_PICTURE_PNG_H

#include "i18n/format.h"
#include "model/picture.h"

struct png {
	const void *bytes;
	size_t size;
};

/*
 * Any thread may call it, but not while it holds a game: it costs more than a transaction. The
 * latest results are kept, under a hash of all that they show. The reader may be NULL.
 */
struct png picture_png(struct arena *arena, const struct picture *picture,
		       const struct reader *reader);

#endif
