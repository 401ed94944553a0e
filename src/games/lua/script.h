/* One edition of a game in Lua, as the other files in this folder share it. */
#ifndef TURNPOST_GAMES_LUA_SCRIPT_H
#define TURNPOST_GAMES_LUA_SCRIPT_H

#include "games/api/game.h"
#include "sandbox/overruns.h"
#include "sandbox/sandbox.h"

#define MOST_SCRIPT_SEATS 100

/* An entry of the script's `shown`. */
struct showing {
	struct strings key; /* its words; one in capitals fits any */
	audience_t audience;
	size_t seat_word; /* or the word of the key that is the seat; 0 for none */
	bool is_function;
};

struct script {
	struct game game;
	struct game_views views;
	struct arena *arena; /* owns all of it */
	const char *hash;
	const char *scope;       /* of its texts in the catalogue */
	const char *words_scope; /* the same for the words of its orders */
	struct sandbox *sandbox;
	struct overruns *overruns;
	LIST_OF(struct showing) shown;
	struct messages primer;
	struct messages usages; /* a line on each order, for the rulebook */
	struct strings sides;   /* by seat, from seat 1 */
	bool has_awaited, has_bot, has_describe, has_secrets;
};

static inline const struct script *script_of_views(const struct game_views *views)
{
	return (const struct script *)((const char *)views - offsetof(struct script, views));
}

static inline bool is_blank(const char *word)
{
	return *word >= 'A' && *word <= 'Z';
}

#endif
