/* A script's whole position, with who may see each fact of it. Only the rules include this. */
#ifndef TURNPOST_GAMES_LUA_STATE_H
#define TURNPOST_GAMES_LUA_STATE_H

#include "games/lua/view.h"

struct script_state {
	struct position position;
	const audience_t **audiences; /* one for each fact */
};

/*
 * Makes a state of a position: has the script judge it, and works out its audiences and who is
 * awaited. So nothing can fail later, as views are made. Returns NULL, or what is wrong.
 */
MUST_CHECK const struct message *state_settle(struct arena *arena, struct position position,
					      struct script_state *state,
					      struct game_failure *failure);

struct script_view *state_view(struct arena *arena, const struct script_state *state,
			       viewer_t viewer);

/* Pushes a list of every seat's sheet. */
void push_sheets(lua_State *lua, const struct position *position);

#endif
