/* The scripts that this process has loaded, by the hashes of their texts. */
#ifndef TURNPOST_GAMES_LUA_EDITIONS_H
#define TURNPOST_GAMES_LUA_EDITIONS_H

#include "games/lua/script.h"

/* Both return NULL if there is none. */
struct script *edition_find(const char *hash);
const struct script *edition_of(const struct game_setup *setup);

void edition_add(struct script *script);
void edition_remove(const struct script *script);

#endif
