/* A sheet in the making, and the board that it leaves if all attacks win and nobody else acts. */
#ifndef TURNPOST_GAMES_NEUTRONIUM_PLAN_H
#define TURNPOST_GAMES_NEUTRONIUM_PLAN_H

#include "games/neutronium/prospects.h"

struct plan {
	const struct board *start;
	seat_t seat;
	struct sheet sheet;
	struct board board;
	struct steps steps;
	struct messages notes; /* the odds of each combat */
	struct messages warnings;
};

/* The sheet must be a legal one. */
struct plan *nt_plan(struct arena *arena, const struct board *start, seat_t seat,
		     struct sheet sheet);

/* The board in which a stance at the segment has the most armies to work with. */
const struct board *nt_plan_garrison(const struct plan *plan, segment_t segment);

const struct message *nt_attack_note(struct arena *arena, const struct combat *combat);

#endif
