/* What can be clicked next, while a sheet is being built on the map. */
#ifndef TURNPOST_GAMES_NEUTRONIUM_CLICKS_H
#define TURNPOST_GAMES_NEUTRONIUM_CLICKS_H

#include "games/neutronium/plan.h"

enum stage {
	BETWEEN_ORDERS,
	PICKING_SEGMENT,
	PICKING_NUMBER,
	PICKING_FOLLOW_UP, /* of the move that ends the sheet */
};

/* A click, and the order that it leaves in hand. */
struct option {
	struct click click;
	struct order order;
	bool drops_order;
};

struct composer {
	struct arena *arena;
	const struct plan *plan;
	enum stage stage;
	struct order order;
	LIST_OF(struct option) options;
	region_t spots;
	struct messages notes;
};

/* Fills in the options, spots and notes of the stage, and returns the id of its prompt. */
const char *nt_offer_clicks(struct composer *composer);

/* The greatest number that makes sense in a `move` or a `defend`. */
int nt_most_armies(const struct plan *plan, const struct order *order);
/* Where the order that ends the plan could go on to. */
region_t nt_follow_ups(const struct plan *plan, const struct order *move);

#endif
