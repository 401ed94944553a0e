/* The runs that closed turns need. A game has at most one. */
#ifndef TURNPOST_STORE_ENGINES_ENGINE_RUNS_H
#define TURNPOST_STORE_ENGINES_ENGINE_RUNS_H

#include "i18n/message.h"
#include "store/db/db.h"

enum run_stage {
	RUN_DUE,
	RUN_RUNNING, /* or cut off, if nobody has claimed it */
	RUN_FAILED,
	RUN_DONE, /* and its reports wait for the game master */
};

struct run_row {
	int64_t id; /* 0 for none */
	int64_t game_id, phase_id;
	enum run_stage stage;
	int starts;
	const struct message *failure;
	const char *output;
};

/* Hold the game's lock for these three. */
void run_row_add(struct db *db, int64_t game_id, int64_t phase_id);
void run_row_save(struct db *db, const struct run_row *run);
void run_row_remove(struct db *db, int64_t game_id);
struct run_row run_row_load(struct db *db, int64_t game_id);

/*
 * Returns the game that has waited longest and that nobody else has claimed, or 0. The claim locks
 * no row and needs no transaction. It lasts until it is let go, or the connection ends.
 */
int64_t run_claim(struct db *db, struct ids except_games);
void run_let_go(struct db *db, int64_t game_id);

#endif
