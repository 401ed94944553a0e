/* Actions: which are legal (actions.c), why others are not (faults.c), what they do (play.c). */
#ifndef TURNPOST_GAMES_VORCEPT_MODEL_ACTION_H
#define TURNPOST_GAMES_VORCEPT_MODEL_ACTION_H

#include "games/vorcept/model/position.h"

enum verb {
	PLACE,
	SUMMON,
	MOVE,
	PULL,
	PUSH_AWAY,
	CARRY
};

/* What does not apply is 0. */
struct vc_action {
	uint8_t verb;
	uint8_t kind;    /* that is placed or summoned */
	cell_t from, to; /* where the acting piece stands, and where it lands */
	cell_t target;   /* the piece that is pulled, pushed or carried */
	cell_t drop;     /* where a carry leaves it */
};

/* Where the piece that acts stands, or NO_CELL for one that is placed or summoned. */
static inline cell_t vc_actor(const struct position *position, struct vc_action action)
{
	return action.verb == PULL ? position->leader[position->turn] : action.from;
}

/* A Gargoyle has the most: four flights and four carries to each side. */
#define MAX_PIECE_ACTIONS (8 * HEX_SIDES)
#define MAX_ACTIONS ((size_t)MAX_CELLS * MAX_PIECE_ACTIONS)

struct vc_actions {
	struct vc_action *items;
	size_t count;
};

/* The legal actions of the seat in turn. `list` has room for MAX_ACTIONS. */
size_t vc_list_actions(const struct position *position, struct vc_action *list);
struct vc_actions vc_actions(struct arena *arena, const struct position *position);
bool vc_can_act(const struct position *position);

/* The rule that an action breaks, as a message id, and the cell where it does. */
struct fault {
	const char *rule; /* NULL if the action is legal */
	cell_t cell;
};

/* The action's cells are within the hexagon, and the game is not over. */
struct fault vc_fault(const struct position *position, struct vc_action action);

/* Where an ability leaves its target. */
cell_t vc_destination(const struct position *position, struct vc_action action);

enum cause {
	BURNT,
	FLANKED,
	TRIANGLED,
	ENCLOSED
};

struct loss {
	cell_t cell;
	uint8_t seat, kind, cause;
};

/* Two pieces can arrive in one action, each with six neighbours. */
#define MAX_LOSSES (2 * (HEX_SIDES + 1))

struct losses {
	struct loss items[MAX_LOSSES];
	uint8_t count;
};

struct effects {
	struct losses losses;
	bool ended_turn; /* or the game */
	bool cut_short;  /* the mover had no second action */
	seat_t skipped;  /* a seat that lost its whole turn */
};

/* The action must be legal. */
struct effects vc_play(struct position *position, struct vc_action action);

bool vc_costs_a_piece(const struct position *position, struct vc_action action);

#endif
