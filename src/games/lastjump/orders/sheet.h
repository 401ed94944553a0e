/* Orders and sheets: their grammar and their price. Whether one is legal is for check.c. */
#ifndef TURNPOST_GAMES_LASTJUMP_ORDERS_SHEET_H
#define TURNPOST_GAMES_LASTJUMP_ORDERS_SHEET_H

#include "games/lastjump/model/board.h"

/* The actions of the rooms come first. */
enum verb {
	ACCUSE,
	RUN,
	LOAD,
	SHOOT,
	VOLLEY,
	JUMP,
	CALIBRATE,
	GIVE,
	TRAIN,
	DEFEND,
	ANALYSE,
	GUARD,
	BAN,
	LIFT,
	REPAIR,
	SWEEP,
	GO,
	MINE,
	PLAY,
	ARREST,
	RELEASE,
	PREFER,
	PASS,
};
#define ACTIONS GO
#define VERBS (PASS + 1)

/* What may follow an order's first word. */
enum part {
	PART_END,
	PART_NUMBER,
	PART_SEAT,
	PART_VOTE,
	PART_PLACE,
	PART_ROOM,
	PART_COLOUR,
	PART_TWO_COLOURS,
	PART_CARDS,
	PART_OPENLY,
	PART_DEFENCE,
	PART_BAN,
};

struct grammar {
	const char *word, *usage;
	enum place room; /* NOWHERE unless only one room offers it */
	enum part parts[4];
	int most; /* of PART_NUMBER */
};
extern const struct grammar lj_grammar[VERBS];

/* Only the fields of the verb's parts are used. */
struct lj_order {
	enum verb verb;
	int number, vote;
	seat_t seat;
	enum place place;
	enum colour colours[2];
	struct cards cards;
	bool openly;
	struct rooms defence;
	struct ban ban;
};

/* A seat that has sent nothing has no orders; an empty sheet holds `pass`. */
struct lj_sheet {
	struct lj_order *items;
	size_t count;
};

MUST_CHECK bool lj_sheet_read(struct arena *arena, int seats, struct strings orders,
			      struct lj_sheet *sheet, struct refusal *refusal);
struct strings lj_sheet_spell(struct arena *arena, struct lj_sheet sheet);
struct lj_sheet lj_sheet_copy(struct arena *arena, struct lj_sheet sheet);

/* These return the first such order, or NULL. */
const struct lj_order *lj_sheet_find(struct lj_sheet sheet, enum verb verb);
const struct lj_order *lj_sheet_action(struct lj_sheet sheet);

/* Where the seat will be, unless a bomb has other plans. */
enum place lj_destination(const struct lj_board *board, seat_t seat, struct lj_sheet sheet);

/* The cards that must be in hand, gifts and cards played included. */
struct cards lj_order_cost(seat_t seat, const struct lj_order *order);
struct cards lj_sheet_cost(seat_t seat, struct lj_sheet sheet);

/* Whether the sheet lifts today's Nth ban. */
bool lj_sheet_lifts(struct lj_sheet sheet, int number);

#endif
