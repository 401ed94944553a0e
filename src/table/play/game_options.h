/* A game's options: reading them as it is created, and changing them later. */
#ifndef TURNPOST_TABLE_PLAY_GAME_OPTIONS_H
#define TURNPOST_TABLE_PLAY_GAME_OPTIONS_H

#include "table/core/settings.h"
#include "table/core/table.h"

/*
 * Reads NAME=VALUE words, the game's and the platform's alike, into the options, settings and seed
 * of a new game's row. Those that no word gives are as in `former`, if it has them. Returns NULL,
 * or what is wrong.
 */
MUST_CHECK const struct message *game_options_read(struct arena *arena, const struct game *game,
						   struct strings words, struct facts former,
						   struct game_row *row);

/* The game's and the platform's together, but for the seed and those that are named. */
struct facts game_options_except(const struct table *table, struct strings names);

/* Whether a game master can still change it. */
bool game_option_is_open(const struct table *table, const struct option_spec *spec);

/*
 * Changes those that the words name, to their default if a word has no value. Records and announces
 * each change, and adds what was announced to `told`. Returns NULL, or why it refused.
 */
MUST_CHECK const struct message *game_options_change(struct table *table,
						     const struct member *master,
						     struct strings words, struct messages *told);

/* Sets one of the platform's options, checks nothing, and returns what it announced. */
const struct message *game_setting_put(struct table *table, const char *name, const char *value,
				       const char *by);

#endif
