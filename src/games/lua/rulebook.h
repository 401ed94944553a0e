/* A script's rulebook. */
#ifndef TURNPOST_GAMES_LUA_RULEBOOK_H
#define TURNPOST_GAMES_LUA_RULEBOOK_H

#include "games/api/game.h"

/* Markdown in the language in use: its `rules`, or else its primer and its orders. */
NEVER_NULL const char *script_rulebook(struct arena *arena, const struct game *game);

#endif
