/* The picture of a duel. */
#ifndef TURNPOST_GAMES_VORCEPT_SHOW_DRAW_H
#define TURNPOST_GAMES_VORCEPT_SHOW_DRAW_H

#include "games/vorcept/model/duel.h"

enum mark {
	UNMARKED,
	CHOSEN,    /* it has been clicked */
	CLICKABLE, /* a spot that bears the name of the cell or the kind */
	COSTLY,    /* clickable, at the cost of one of the viewer's pieces */
};

/* For orders that are being clicked together. */
struct marks {
	enum mark cells[GRID], reserve[KINDS];
};

/* The viewer's reserve is the one at the bottom. */
struct picture *vc_picture(struct arena *arena, const struct duel *duel, viewer_t viewer,
			   const struct marks *marks);

#endif
