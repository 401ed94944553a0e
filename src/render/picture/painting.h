/* Paints a picture's shapes with cairo, in the light inks. */
#ifndef TURNPOST_RENDER_PICTURE_PAINTING_H
#define TURNPOST_RENDER_PICTURE_PAINTING_H

#include <cairo.h>

#include "i18n/format.h"
#include "model/picture.h"

/* Returns a new image surface. The reader may be NULL. */
NEVER_NULL cairo_surface_t *picture_paint(struct arena *arena, const struct picture *picture,
					  const struct reader *reader);

#endif
