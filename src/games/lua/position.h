/* What a script's state and its views have alike, and the calls that are given one. */
#ifndef TURNPOST_GAMES_LUA_POSITION_H
#define TURNPOST_GAMES_LUA_POSITION_H

#include "games/api/failure.h"
#include "games/lua/results.h"

#define MOST_ORDERS 200
#define FIRST_PHASE "orders"
#define ORDER_FACT "order"
#define AWAITED_FACT "awaited"

struct standing_order {
	const char *name, *spelling;
};

NAMED_LIST(sheet, struct standing_order);

struct position {
	const struct script *script;
	struct game_setup setup;
	struct facts facts;   /* the script's own, with `phase` and `turn` */
	struct sheet *sheets; /* by seat */
	audience_t out, winners, awaited;
	seat_t turn;
	bool is_over;
	bool is_stored; /* it was read, and not just made by the script */
};

struct position position_new(struct arena *arena, const struct script *script,
			     const struct game_setup *setup);

/* Takes one stored fact. Fails for one that cannot be part of a position. */
MUST_CHECK bool position_add_fact(struct arena *arena, struct position *position,
				  const struct fact *fact);
/* These add facts that position_add_fact takes. */
void position_write_seats(struct arena *arena, const struct position *position,
			  struct facts *facts);
void position_write_sheets(struct arena *arena, const struct position *position,
			   struct facts *facts);
const char *seats_spell(struct arena *arena, audience_t seats);
MUST_CHECK bool seats_read(struct arena *arena, const char *text, int count, audience_t *seats);

void push_seats(lua_State *lua, audience_t seats);
void push_texts(lua_State *lua, struct strings texts);
void push_sheet(lua_State *lua, struct sheet sheet);
struct sheet take_standing_orders(struct results *results);
/* The table that a script gets. Only the first `fact_count` facts go into it. */
void push_position(struct results *results, const struct position *position, size_t fact_count);

/* Pushes a function of host/entry.lua. */
void push_entry(struct results *results, const char *name);

struct script_job {
	void (*work)(struct results *results, void *context);
	void *context;
	struct stream *chance;
	struct task task; /* its owner is the game's uid */
};

/* Runs a job in a fresh copy of the script. With no `failure` to fill in, it notes any. */
bool script_run(struct arena *arena, const struct script *script, struct script_job job,
		struct game_failure *failure);

#endif
