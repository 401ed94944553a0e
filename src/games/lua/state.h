/* A script's whole position, with who may see each fact of it. No view function includes this. */
#ifndef TURNPOST_GAMES_LUA_STATE_H
#define TURNPOST_GAMES_LUA_STATE_H

#include "games/lua/view.h"

/* A call of `tell` or `reveal`. */
struct telling {
	struct event event;
	const char *place; /* "FILE:LINE", or "" */
	bool is_reveal;
};

NAMED_LIST(tellings, struct telling);

struct script_state {
	struct position position;
	const audience_t **audiences; /* one for each fact */
	struct tellings told;         /* by the `start` or `resolve` that left it; not stored */
};

static inline const struct script_state *script_state_of(const struct game_state *state)
{
	return (const struct script_state *)state;
}

static inline bool state_hides(const struct script_state *state, size_t fact, viewer_t viewer)
{
	return !audience_reaches(*state->audiences[fact], viewer);
}

bool state_has_secrets(const struct script_state *state, viewer_t viewer);

/* The rules can go on from the copy, and leave the original as it is. */
struct script_state *state_copy(struct arena *arena, const struct script_state *state);

/*
 * Makes a state of a position: has the script judge it, and works out its audiences and who is
 * awaited. So nothing can fail later, as views are made. Returns NULL, or what is wrong.
 */
MUST_CHECK const struct message *state_settle(struct arena *arena, struct position position,
					      struct script_state *state,
					      struct game_failure *failure);

struct script_view *state_view(struct arena *arena, const struct script_state *state,
			       viewer_t viewer);

bool showing_covers(const struct showing *showing, const char *key);

/* Pushes a list of every seat's sheet. */
void push_sheets(lua_State *lua, const struct position *position);

#endif
