/* The games that this program has. */
#ifndef TURNPOST_GAMES_REGISTRY_H
#define TURNPOST_GAMES_REGISTRY_H

#include "games/api/game.h"
#include "model/letter.h"

/* Every game, ending in NULL. The first call loads the scripts among them. */
const struct game *const *games_listed(void);

/* Returns NULL for an unknown id. */
const struct game *game_find(const char *id);

/* Says that there is no such game, and which there are. */
const struct message *game_unknown(struct arena *arena, const char *id);

/* NULL if the letter is about no game, or about a game or a version that this program lacks. */
const struct game_views *letter_views(const struct letter *letter);

#endif
