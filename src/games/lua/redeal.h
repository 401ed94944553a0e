/* Makes twins of any script's state, knowing only who may see each fact. */
#ifndef TURNPOST_GAMES_LUA_REDEAL_H
#define TURNPOST_GAMES_LUA_REDEAL_H

#include "games/lua/state.h"

/* REDEAL_QUIET tries its changes out, and keeps those that the viewer would not notice. */
void script_redeal(struct arena *arena, struct game_state *opaque, viewer_t viewer,
		   enum redeal what, struct stream *stream);

/* The facts of a few other starts. They show what else a secret could have been. */
struct facts redeal_other_starts(struct arena *arena, const struct script_state *state,
				 struct stream *stream);

/* What could stand in place of the fact of this index: with another value, or under another key. */
struct facts redeal_alternatives(struct arena *arena, const struct script_state *state, size_t fact,
				 struct facts other_starts, struct stream *stream);

/*
 * Puts an alternative in that fact's place, by a swap if another secret has its value. Fails if the
 * script refuses the result, or if the viewer could see a changed fact.
 */
MUST_CHECK bool redeal_replace(struct arena *arena, const struct script_state *state, size_t fact,
			       struct fact alternative, viewer_t viewer, struct script_state *twin);

#endif
