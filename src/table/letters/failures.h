/* Telling game masters that their game's script has failed. */
#ifndef TURNPOST_TABLE_LETTERS_FAILURES_H
#define TURNPOST_TABLE_LETTERS_FAILURES_H

#include "games/api/failure.h"
#include "table/core/table.h"

/* Its place, and its cause too if the master sees everything. NULL stands for all the masters. */
const struct message *failure_for_master(const struct table *table, const struct member *master,
					 struct game_failure failure);

/* Keeps it, and logs and mails it unless the game has had the same before and goes on. */
void table_tell_of_failure(struct table *table, struct game_failure failure, bool has_halted);

/* Those of the open phase. */
struct game_failures failures_in_phase(struct arena *arena, struct db *db,
				       const struct game_row *row);
/* A sentence on each of those, and on how to go on if the game has halted. */
struct messages table_script_troubles(const struct table *table, const struct member *master);

#endif
