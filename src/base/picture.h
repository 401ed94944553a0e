/*
 * A picture is a display list: shapes in the order of painting, with inks in place of colours and
 * messages in place of words. One back end makes SVG of it and another PNG.
 *
 * A unit is a pixel of the PNG, with y downwards. A phone shows a picture about 350 pixels wide,
 * so keep to a width of PICTURE_WIDTH and to letters of 18 units or more.
 */
#ifndef TURNPOST_BASE_PICTURE_H
#define TURNPOST_BASE_PICTURE_H

#include "base/message.h"

#define PICTURE_WIDTH 640
#define HUES 10

/* On a dark page the back end changes every ink but the hues, white and black. */
enum ink {
	INK_NONE,
	INK_PAPER, /* the background */
	INK_PANEL, /* areas that stand a little off the paper */
	INK_SHADE, /* and a little more */
	INK_LINE,
	INK_MUTED, /* lesser text */
	INK_TEXT,
	INK_ACCENT, /* what has just changed */
	INK_GOOD,
	INK_WARNING,
	INK_DANGER,
	INK_WHITE,
	INK_BLACK,
	/* The hues are strong, and INK_WHITE can be read on each. */
	INK_BLUE,
	INK_ORANGE,
	INK_GREEN,
	INK_PINK,
	INK_PURPLE,
	INK_TEAL,
	INK_RED,
	INK_YELLOW,
	INK_BROWN,
	INK_GREY,
	INK_FIRST_TINT,
	INK_COUNT = INK_FIRST_TINT + HUES,
};

/* A hue for any number from 0. */
#define INK_HUE(number) ((enum ink)(INK_BLUE + (number) % HUES))
/* The same hue, so near the paper that INK_TEXT can be read on it. */
#define INK_TINT(hue) ((enum ink)((hue)-INK_BLUE + INK_FIRST_TINT))

struct point {
	double x, y;
};

struct points {
	struct point *items;
	size_t count;
};

/* How a shape is painted. Lines and arrows use only the stroke. */
struct paint {
	enum ink fill, stroke;
	double width; /* of the stroke */
	bool dashed;
};

enum alignment {
	ALIGN_CENTRE,
	ALIGN_LEFT,
	ALIGN_RIGHT,
};

struct lettering {
	enum ink ink;
	double size;
	enum alignment alignment;
	bool bold;
	double room; /* wider text is squeezed into this, as a translation may need; 0 for any */
};

enum shape_kind {
	SHAPE_POLYGON,
	SHAPE_LINE,
	SHAPE_CIRCLE, /* round its one point */
	SHAPE_BOX,    /* between its two points, with corners of the radius */
	SHAPE_TEXT,   /* one line, aligned on its one point and centred on it in height */
	SHAPE_SPOT,   /* an unseen polygon that takes a click of its name */
};

struct shape {
	enum shape_kind kind;
	struct points points;
	double radius;
	struct paint paint;
	struct lettering lettering;
	const struct message *words; /* of a text; without them it shows the name */
	const char *name;
	seat_t seat; /* of a text that is a nickname */
};

struct picture {
	struct arena *arena;
	const struct message *title; /* the caption, and what is read out in its place */
	double width, height;
	struct point origin; /* is added to the points of each shape as it is drawn */
	LIST_OF(struct shape) shapes;
};

struct pictures {
	struct picture **items;
	size_t count;
};

NEVER_NULL struct picture *picture_new(struct arena *arena, const struct message *title,
				       double width, double height);

void draw_polygon(struct picture *picture, struct points corners, struct paint paint);
void draw_line(struct picture *picture, struct points path, struct paint paint);
void draw_arrow(struct picture *picture, struct point from, struct point to, struct paint paint);
void draw_circle(struct picture *picture, struct point centre, double radius, struct paint paint);
void draw_box(struct picture *picture, struct point top_left, double width, double height,
	      double radius, struct paint paint);
void draw_words(struct picture *picture, struct point at, const struct message *words,
		struct lettering lettering);
/* For text that is the same in every language, such as a number or a cell's name. */
void draw_text(struct picture *picture, struct point at, const char *text,
	       struct lettering lettering);
/* A player's bare nickname, or "seat N" where there is none. It may be long, so give it room. */
void draw_nick(struct picture *picture, struct point at, seat_t seat, struct lettering lettering);
void draw_spot(struct picture *picture, struct points corners, const char *name);

/* POINTS(arena, {0, 0}, {1, 2}) */
#define POINTS(arena, ...)                                                                         \
	points_copy(arena, (const struct point[]){__VA_ARGS__},                                    \
		    sizeof((const struct point[]){__VA_ARGS__}) / sizeof(struct point))
struct points points_copy(struct arena *arena, const struct point *points, size_t count);

/* The corners of a regular polygon. The first is at the top, turned clockwise by the degrees. */
struct points points_round(struct arena *arena, struct point centre, double radius, int corners,
			   double degrees);

#endif
