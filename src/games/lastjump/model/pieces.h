/* The shapes of things that can be secret. The state holds them all, and a view holds some. */
#ifndef TURNPOST_GAMES_LASTJUMP_MODEL_PIECES_H
#define TURNPOST_GAMES_LASTJUMP_MODEL_PIECES_H

#include "games/lastjump/orders/sheet.h"

/* What is one seat's alone. */
struct holding {
	struct cards hand;
	struct {
		struct jump_card items[JUMP_CARDS_HELD];
		int count;
	} jump_cards;
	struct lj_sheet sheet;
};

/* What the cyborgs share. */
struct plot {
	set_t cyborgs;
	int bombs_left[MAX_CREW + 1];
	int bombs[ROOMS][MAX_FUSE + 1]; /* how many are due today, tomorrow, and so on */
};

struct route {
	struct jump_card card;
	seat_t loader;
};

/* Indexes into lj_crises, top first. */
struct deck {
	int items[CRISES];
	int count;
};

#endif
