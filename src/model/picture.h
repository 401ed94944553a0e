/*
 * A picture is a display list: shapes in the order of painting, with inks in place of colours and
 * messages in place of words. One back end makes SVG of it and another PNG.
 *
 * A unit is a pixel of the PNG, with y downwards. A phone shows PICTURE_WIDTH in about 360 pixels,
 * and only a picture's map may be wider.
 */
#ifndef TURNPOST_MODEL_PICTURE_H
#define TURNPOST_MODEL_PICTURE_H

#include "i18n/message.h"

#define PICTURE_WIDTH 640
/* 11 pixels on a phone. Smaller letters are drawn at this size. */
#define SMALLEST_LETTERS 20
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

NAMED_LIST(points, struct point);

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

/* A page covers its reader's secrets until asked to show them. Mail and files show them. */
enum secrecy {
	ALWAYS_SHOWN,
	SHOWN_WITH_SECRETS,
	SHOWN_WITHOUT_SECRETS,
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
	enum secrecy secrecy;
};

/*
 * The band of a picture that a page pans and zooms, and that mail shows in parts if it is too wide.
 * What lies above and below it, such as a key, stays in place, and keeps to PICTURE_WIDTH in the
 * middle. A shape belongs where its first point is.
 */
struct map_band {
	double top, height;
	double cell;        /* the width of the narrowest place that can be clicked */
	struct point focus; /* where the action is */
	bool has_long_key;  /* below it, which a page folds so that the orders stay near */
};

struct picture {
	struct arena *arena;
	const struct message *title; /* the caption, and what is read out in its place */
	double width, height;
	struct point origin;  /* is added to the points of each shape as it is drawn */
	enum secrecy secrecy; /* is given to each shape as it is drawn */
	struct map_band map;  /* or zero */
	LIST_OF(struct shape) shapes;
};

NAMED_LIST(pictures, struct picture *);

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
