/* Makes twins of any script's state, knowing only who may see each fact. */
#ifndef TURNPOST_GAMES_LUA_REDEAL_H
#define TURNPOST_GAMES_LUA_REDEAL_H

#include "games/api/game.h"

/* Only the script knows what a resolution brings to light, so REDEAL_QUIET changes nothing. */
void script_redeal(struct arena *arena, struct game_state *state, viewer_t viewer, enum redeal what,
		   struct stream *stream);

#endif
