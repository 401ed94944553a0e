/* A bot choosing a sheet. It has its seat's view and its own random stream, and no memory. */
#ifndef TURNPOST_GAMES_LASTJUMP_BOT_BOT_H
#define TURNPOST_GAMES_LASTJUMP_BOT_BOT_H

#include "games/lastjump/view.h"

/* Suspicion is in hundredths of a bomb that the seat is thought to have laid. */
#define WHOLE_BLAME 100
#define SUSPECT (WHOLE_BLAME / 2)

struct bot {
	struct arena *arena;
	const struct lj_view *view;
	const struct lj_board *board;
	struct stream *bot_random;
	seat_t seat;
	bool cyborg;
	int suspicion[MAX_CREW + 1];
	struct lj_sheet sheet; /* legal at every step */
};

bool lj_at_random(const struct bot *bot, int percent);

/* Adds the orders to the sheet if it stays legal with them all. */
bool lj_try_orders(struct bot *bot, const struct lj_order *orders, size_t count);
#define TRY(bot, ...) lj_try_orders(bot, &(struct lj_order){__VA_ARGS__}, 1)

/* The hand, less what the sheet already spends. */
struct cards lj_cards_left(const struct bot *bot);

/* How much the humans gain by a route. */
int lj_route_worth(const struct lj_board *board, struct jump_card card);

void lj_plan_action(struct bot *bot);
void lj_plan_votes(struct bot *bot);

#endif
