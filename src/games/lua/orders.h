/* The view functions that judge, offer and choose a script's orders. */
#ifndef TURNPOST_GAMES_LUA_ORDERS_H
#define TURNPOST_GAMES_LUA_ORDERS_H

#include "games/lua/view.h"

/* What a message comes to. */
struct verdict {
	struct strings canonical;
	struct sheet sheet;
	struct refusal refusal;
};

MUST_CHECK bool script_judge(struct arena *arena, const struct script_view *view,
			     struct strings orders, struct verdict *verdict);
/* Random legal orders, whether or not the script has a bot. */
struct strings script_random_orders(struct arena *arena, const struct script_view *view,
				    struct stream *random);

bool script_check(struct arena *arena, const struct game_view *view, struct strings orders,
		  struct strings *canonical, struct refusal *refusal);
struct strings script_sheet(struct arena *arena, const struct game_view *view);
bool script_is_sheet_complete(struct arena *arena, const struct game_view *view);
struct strings script_moves(struct arena *arena, const struct game_view *view);
struct menus script_menus(struct arena *arena, const struct game_view *opaque);
struct strings script_bot(struct arena *arena, const struct game_view *opaque,
			  struct stream *bot_random);

/* The catalogue's ways to type `pass`, with commas between. The first is the one shown. */
#define WAYS_TO_PASS "script.typed.pass"

/* Reads what host/forms.lua has summed up. Where seats move at once, it adds the order `pass`. */
const struct order_forms *take_order_forms(struct results *results);

#endif
