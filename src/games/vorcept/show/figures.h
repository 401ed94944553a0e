/* How things on the board look. A kind has a shape of its own, and a seat a way of painting. */
#ifndef TURNPOST_GAMES_VORCEPT_SHOW_FIGURES_H
#define TURNPOST_GAMES_VORCEPT_SHOW_FIGURES_H

#include "games/vorcept/model/position.h"

/* A figure fits roughly in this circle. */
struct stand {
	struct point centre;
	double radius;
};

/* The seat does not matter for a block or lava. */
void vc_draw_figure(struct picture *picture, struct stand stand, seat_t seat, enum kind kind);
void vc_draw_pylon(struct picture *picture, struct stand stand);
/* A piece that has just been removed, struck out. */
void vc_draw_fallen(struct picture *picture, struct stand stand, seat_t seat, enum kind kind);

#endif
