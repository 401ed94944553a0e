/* What a run and a check have in common: a folder that is made from the game, and then a call. */
#ifndef TURNPOST_TABLE_ENGINES_WORKERS_JOB_H
#define TURNPOST_TABLE_ENGINES_WORKERS_JOB_H

#include "table/core/table.h"

/* Whether someone keeps the game of a claimed job locked. It is then added to the list. */
bool job_passes_over(struct transaction *transaction, int64_t game_id, struct ids *locked);

/*
 * A job keeps one connection for its claim, and has short transactions on it before the call and
 * after. This begins one, and returns NULL if the game is gone. If the game stays locked, one that
 * writes fails and sets locked_game.
 */
struct table *job_begin(struct transaction *transaction, int64_t game_id, bool only_reads);

/*
 * Makes a folder with state/, and empty orders/ and reports/, and fills in the call. Both last as
 * long as the arena. Returns NULL, or why not.
 */
const struct message *job_prepare(struct table *table, struct arena *lasting, const char *verb,
				  struct engine_call *call);
/* Says, from errno, that the folder could not be made or filled. */
const struct message *job_lacks_folder(struct arena *arena);

/* Calls the engine. No transaction may be open. */
struct engine_result job_call(struct transaction *transaction, struct engine_call call, int stop);

#endif
