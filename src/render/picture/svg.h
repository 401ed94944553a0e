/* A picture as SVG, with all its text escaped. The reader may be NULL. */
#ifndef TURNPOST_RENDER_PICTURE_SVG_H
#define TURNPOST_RENDER_PICTURE_SVG_H

#include "i18n/format.h"
#include "model/picture.h"

/* A spot that can be clicked now. */
struct offered_spot {
	const char *name;
	const char *label; /* in the reader's words; NULL for the name */
	const char *href;  /* makes it a link, which needs no script; or NULL */
};

NAMED_LIST(offered_spots, struct offered_spot);

/*
 * An <svg class="picture"> for a page that loads static/picture.css. It has no style attributes
 * and no ids. Each spot is a <polygon class="spot" data-spot="NAME">, and those offered have the
 * class "offered" too. An offer that names no spot is passed over. Its width is the least at which
 * it can be read and tapped, and a map has its focus as data-focus="X,Y".
 */
NEVER_NULL const char *svg_inline(struct arena *arena, const struct picture *picture,
				  const struct reader *reader, struct offered_spots offered);

/* A file that stands alone, in the light inks and without spots. No font has a say in its bytes. */
NEVER_NULL const char *svg_document(struct arena *arena, const struct picture *picture,
				    const struct reader *reader);

/* Whether a click of this name has a place in the picture, or needs a button. */
bool picture_has_spot(const struct picture *picture, const char *name);

#endif
