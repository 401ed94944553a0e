/* A sheet in the making, and the board that it leaves if all attacks win and nobody else acts. */
#ifndef TURNPOST_GAMES_NEUTRONIUM_ORDERS_PLAN_H
#define TURNPOST_GAMES_NEUTRONIUM_ORDERS_PLAN_H

#include "games/neutronium/model/prospects.h"

struct nt_plan {
	const struct nt_board *start;
	seat_t seat;
	struct nt_sheet sheet;
	struct nt_board board;
	struct steps steps;
	struct messages notes; /* the odds of each combat */
	struct messages warnings;
};

/* The sheet must be a legal one. */
struct nt_plan *nt_plan(struct arena *arena, const struct nt_board *start, seat_t seat,
			struct nt_sheet sheet);

/* The board in which a stance at the segment has the most armies to work with. */
const struct nt_board *nt_plan_garrison(const struct nt_plan *plan, segment_t segment);

const struct message *nt_attack_note(struct arena *arena, const struct combat *combat);

#endif
