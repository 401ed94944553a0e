/* A bot making up its mind. It has its seat's view and its own whims, and remembers nothing. */
#ifndef TURNPOST_GAMES_LASTJUMP_BOT_H
#define TURNPOST_GAMES_LASTJUMP_BOT_H

#include "games/lastjump/view.h"

/* Suspicion is in hundredths of a bomb that the seat is thought to have laid. */
#define WHOLE_BLAME 100
#define SUSPECT (WHOLE_BLAME / 2)

struct mind {
	struct arena *arena;
	const struct lj_view *view;
	const struct board *board;
	struct stream *whim;
	seat_t seat;
	bool cyborg;
	int suspicion[MAX_CREW + 1];
	struct sheet sheet; /* legal at every step */
};

bool lj_by_whim(const struct mind *mind, int percent);

/* Adds the orders to the sheet if it stays legal with them all. */
bool lj_try_orders(struct mind *mind, const struct order *orders, size_t count);
#define TRY(mind, ...) lj_try_orders(mind, &(struct order){__VA_ARGS__}, 1)

/* The hand, less what the sheet already spends. */
struct cards lj_cards_left(const struct mind *mind);

/* How much the humans gain by a route. */
int lj_route_worth(const struct board *board, struct jump_card card);

void lj_plan_action(struct mind *mind);
void lj_plan_votes(struct mind *mind);

#endif
