/* Spent counters, and reading a game's record back. Salts and hashes are hex. */
#ifndef TURNPOST_STORE_GAMES_PROOF_H
#define TURNPOST_STORE_GAMES_PROOF_H

#include "store/db/db.h"

/* Returns false if the counter was already spent. */
MUST_CHECK bool counter_spend(struct db *db, int64_t member_id, int64_t phase_id, int64_t counter);
int64_t counter_highest(struct db *db, int64_t member_id, int64_t phase_id);

struct record_row {
	int64_t number;
	const char *entry, *salt, *head;
};

NAMED_LIST(record_rows, struct record_row);

struct record_rows record_load(struct db *db, int64_t game_id);

/* Counts one more roll of that seat's, or with 0 the game masters', and returns its number. */
int64_t roll_count_next(struct db *db, int64_t game_id, int seat, bool is_secret);

#endif
