/* Which edition of a script a game is played under, and keeping that edition's text. */
#ifndef TURNPOST_TABLE_CORE_EDITIONS_H
#define TURNPOST_TABLE_CORE_EDITIONS_H

#include "games/api/game.h"
#include "model/letter.h"
#include "store/games/games.h"

/* Loads a stored text, unless the process has it. NULL if there is none, or it does not load. */
const struct game *edition_recall(struct db *db, const char *hash);

/* Reads a stored letter, and loads the script that it needs. Fails as letter_read does. */
MUST_CHECK bool letter_recall(struct arena *arena, struct db *db, const char *text,
			      struct letter *letter);

/*
 * The installed edition of a script, if it can take so many players and these options of another
 * edition. It then rewrites them as its own. Otherwise it returns NULL, with the reason.
 */
const struct game *edition_newest(struct arena *arena, const struct game *game, int players,
				  struct facts *options, const struct message **wrong);

/* Adds the words that its orders start with, in every language. */
void game_add_order_openings(struct arena *arena, const struct game *game, struct strings *words);

/* Saves a row's options, seed and rules version, with the script that those options name. */
void game_save_setup(struct arena *arena, struct db *db, const struct game *game,
		     const struct game_row *row);

/* Why a script cannot be played beside the platform's settings and commands, or NULL. */
const struct message *edition_clash(struct arena *arena, const struct game *game);

#endif
