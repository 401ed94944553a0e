/* The picture of a board. It shows whatever the board holds, so hand it only a view's. */
#ifndef TURNPOST_GAMES_COLLECTIVE_SHOW_DRAW_H
#define TURNPOST_GAMES_COLLECTIVE_SHOW_DRAW_H

#include <math.h>

#include "games/collective/model/board.h"

struct highlights {
	struct cells chosen, offered;
	seat_t followed; /* whose latest action the picture opens on; 0 for the last to act */
};

/* Each cell is a spot, named as orders name it. */
struct picture *cc_picture(struct arena *arena, const struct cc_board *board,
			   struct highlights highlights);

enum badge {
	BADGE_MARKER,
	BADGE_PARALYSED,
	BADGE_TRAPPED,
	BADGE_TRAP,
};

static inline enum ink cc_hue(seat_t seat)
{
	return INK_HUE(seat - 1);
}

/* On a cell of this radius. Its letter has a least size. */
static inline double cc_badge_radius(double radius)
{
	return fmax(radius * 0.21, SMALLEST_LETTERS * 0.5);
}

static inline struct point cc_offset(struct point from, double unit, double x, double y)
{
	return (struct point){from.x + unit * x, from.y + unit * y};
}

/* A kind's emblem, in white on the ground's ink. */
void cc_draw_emblem(struct picture *picture, struct point centre, double radius, enum kind kind,
		    enum ink ground);
/* The number is of turns, and shows only for paralysis. */
void cc_draw_badge(struct picture *picture, struct point centre, double radius, enum badge badge,
		   int number);
/* What stands on an occupied cell, over its tile. */
void cc_draw_stack(struct picture *picture, struct point centre, double radius,
		   const struct unit *ground, int height);

/* Explains the picture from `top` down, and returns where it ends. The board is the open one. */
double cc_draw_legend(struct picture *picture, const struct cc_board *board, bool has_secrets,
		      double top);

#endif
