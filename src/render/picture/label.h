/* The text of a picture, worded and fitted to its room in the same way for both back ends. */
#ifndef TURNPOST_RENDER_PICTURE_LABEL_H
#define TURNPOST_RENDER_PICTURE_LABEL_H

#include "i18n/format.h"
#include "model/picture.h"

struct label {
	const char *text; /* one clean line */
	double size;      /* of the letters, which shrink a little before they are squeezed */
	double width;     /* an estimate that needs no font, and never more than the room */
	bool squeezed;
	struct point at; /* the shape's point, moved down to the baseline */
};

/* The shape is a SHAPE_TEXT. The reader may be NULL. */
struct label label_of(struct arena *arena, const struct shape *shape, const struct reader *reader);

/* How much of a text's width lies to the left of its point, from 0 to 1. */
double label_lead(enum alignment alignment);

#endif
