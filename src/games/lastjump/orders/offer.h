/* Building menus. A choice gets into one only if its example passes `check`. */
#ifndef TURNPOST_GAMES_LASTJUMP_ORDERS_OFFER_H
#define TURNPOST_GAMES_LASTJUMP_ORDERS_OFFER_H

#include "games/kit/menus.h"
#include "games/lastjump/show/phrases.h"
#include "games/lastjump/view.h"

struct offer {
	struct arena *arena;
	const struct lj_view *view;
	const struct lj_board *board;
	seat_t seat;
	const struct holding *holding;
	struct menus menus;
	struct menu menu; /* the one being filled */
};

/* Ends the menu being filled, which is dropped if it is empty, and starts another. */
void lj_open_menu(struct offer *offer, const struct message *title);

/* Without an example, the fields' defaults make one. A prisoner's gets any release it needs. */
void lj_offer(struct offer *offer, struct choice choice);
void lj_offer_pass(struct offer *offer, const struct message *label, bool likely);

struct choice lj_choice(const struct message *label, const char *opening, const char *usage);

/* Adds an empty field to the choice. The pointer holds until the next is added. */
struct field *lj_add_field(struct offer *offer, struct choice *choice, const char *label);
/* From 1 to `most`, with `first` in front. */
void lj_add_numbers(struct offer *offer, struct field *field, int first, int most);
/* A field for each colour in the hand: "", "1y", "2y" and so on, up to `most`. */
void lj_add_card_fields(struct offer *offer, struct choice *choice, int most);

/* The menus of the action phase. */
void lj_offer_actions(struct offer *offer);

#endif
