/* Cuts a picture that has a map into pictures that suit a page or a phone's mail. */
#ifndef TURNPOST_RENDER_PICTURE_CUTTING_H
#define TURNPOST_RENDER_PICTURE_CUTTING_H

#include "model/picture.h"

/* The first and the last have no title, and are NULL where there is nothing. */
struct bands {
	const struct picture *above, *map, *below;
};

/* A picture without a map is all `map`. */
struct bands picture_bands(struct arena *arena, const struct picture *picture);

/*
 * Mail cannot pan. So each picture that is wider than PICTURE_WIDTH gives way to a small one of the
 * whole, whose map has no labels, and to the map in overlapping parts from left to right.
 */
struct pictures pictures_for_mail(struct arena *arena, struct pictures pictures);

#endif
