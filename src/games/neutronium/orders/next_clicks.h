/* What can be clicked next, while a sheet is being built on the map. */
#ifndef TURNPOST_GAMES_NEUTRONIUM_ORDERS_NEXT_CLICKS_H
#define TURNPOST_GAMES_NEUTRONIUM_ORDERS_NEXT_CLICKS_H

#include "games/neutronium/orders/plan.h"

enum stage {
	BETWEEN_ORDERS,
	PICKING_SEGMENT,
	PICKING_NUMBER,
	PICKING_FOLLOW_UP, /* of the move that ends the sheet */
};

/* A click, and the order that it leaves in hand. */
struct option {
	struct click click;
	struct nt_order order;
	bool drops_order;
};

struct builder {
	struct arena *arena;
	const struct nt_plan *plan;
	enum stage stage;
	struct nt_order order;
	LIST_OF(struct option) options;
	region_t spots;
	struct messages notes;
};

/* Fills in the options, spots and notes of the stage, and returns the id of its prompt. */
const char *nt_offer_clicks(struct builder *builder);

/* The greatest number that makes sense in a `move` or a `defend`. */
int nt_most_armies(const struct nt_plan *plan, const struct nt_order *order);
/* Where the order that ends the plan could go on to. */
region_t nt_follow_ups(const struct nt_plan *plan, const struct nt_order *move);

#endif
