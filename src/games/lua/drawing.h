/* A script's pictures, and the clicks on them. */
#ifndef TURNPOST_GAMES_LUA_DRAWING_H
#define TURNPOST_GAMES_LUA_DRAWING_H

#include "games/api/view.h"

struct pictures script_draw(struct arena *arena, const struct game_view *opaque, enum depth depth);
bool script_follow_clicks(struct arena *arena, const struct game_view *opaque,
			  struct strings clicks, struct draft *draft);

#endif
