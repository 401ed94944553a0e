/* Makes a `struct game` of the table that a script returns. */
#ifndef TURNPOST_GAMES_LUA_DECLARATION_H
#define TURNPOST_GAMES_LUA_DECLARATION_H

#include "games/lua/script.h"

/* The script must have its id, hash, scope and sandbox. Returns NULL, or what is wrong. */
MUST_CHECK const struct message *declaration_read(struct arena *arena, struct script *script);

#endif
