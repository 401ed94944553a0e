/* A script's view in words, with the host's own where the script gives none. */
#ifndef TURNPOST_GAMES_LUA_DESCRIBE_H
#define TURNPOST_GAMES_LUA_DESCRIBE_H

#include "games/api/view.h"

struct briefing script_describe(struct arena *arena, const struct game_view *opaque,
				enum depth depth);

#endif
