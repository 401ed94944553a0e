/* The texts of the scripts that games are played under, each kept once, and their failures. */
#ifndef TURNPOST_STORE_GAMES_SCRIPTS_H
#define TURNPOST_STORE_GAMES_SCRIPTS_H

#include "store/db/db.h"

/* Keeps the text for as long as this game. */
void script_keep(struct db *db, int64_t game_id, const char *hash, const char *text,
		 struct strings order_words);
/* For a game that has yet to start, and so needs none but its latest. */
void scripts_let_go(struct db *db, int64_t game_id, const char *except_hash);
/* Removes those that no game has, unless a letter that needs one is still to be sent. */
void scripts_prune(struct db *db);

/* Returns NULL if there is none. */
const char *script_stored_text(struct db *db, const char *hash);
/* Those of all games that are not over. */
struct strings script_hashes_in_play(struct db *db);
/* Those of all the stored scripts. */
struct strings scripts_order_words(struct db *db);

/* A way in which a game's script has failed. */
struct failure_row {
	const char *key;
	const char *place, *cause; /* stored messages */
	int64_t phase_id;          /* the latest in which it did */
};

NAMED_LIST(failure_rows, struct failure_row);

/* The game must be locked. Returns whether it is the first with this key. */
bool failure_row_keep(struct db *db, int64_t game_id, const struct failure_row *row);
struct failure_rows failure_rows_in_phase(struct db *db, int64_t game_id, int64_t phase_id);
void failure_rows_remove(struct db *db, int64_t game_id);

#endif
