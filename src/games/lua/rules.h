/* The rules half of every game in Lua. */
#ifndef TURNPOST_GAMES_LUA_RULES_H
#define TURNPOST_GAMES_LUA_RULES_H

#include "games/api/game.h"

extern const struct game_rules script_rules;

#endif
