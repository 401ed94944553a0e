/* The games that this program has, and those that the operator has installed. */
#ifndef TURNPOST_GAMES_REGISTRY_H
#define TURNPOST_GAMES_REGISTRY_H

#include "games/api/game.h"
#include "model/letter.h"

NAMED_LIST(games, const struct game *);

/*
 * The newest edition of every game, ending in NULL. The first call loads the scripts among them.
 * A list never changes and is never freed, but a later call may give another.
 */
const struct game *const *games_listed(void);

/* These return NULL for an unknown id. */
const struct game *game_find(const char *id);
const struct game *game_built_in(const char *id);

/* Lists these beside the built-in games, or in their place, and no longer those given before. */
void games_install(struct games installed);
/* `look` is to call that, and is run when the list is first needed. Call this before any thread. */
void games_install_when_needed(void (*look)(void));

/* Says that there is no such game, and which there are. */
const struct message *game_unknown(struct arena *arena, const char *id);

/* The hash of a script's text, or NULL for a game in C. */
const char *game_edition(const struct game *game);

/*
 * NULL if the letter is about no game, or about a game or a version that this program lacks. A
 * stored letter's script must have been loaded: see table/core/editions.h.
 */
const struct game_views *letter_views(const struct letter *letter);

/* In Markdown, and in the language in use if it has been translated. NULL if there is none. */
const char *game_rulebook(struct arena *arena, const struct game *game);
/* What follows /rules/ in the address of the rulebook that a game with these options is under. */
const char *game_rulebook_path(struct arena *arena, const char *id, const struct facts *options);

#endif
