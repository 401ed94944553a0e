/* What the subcommands share that act for the game master of an adjudicated game. */
#ifndef TURNPOST_CLI_TURNS_MASTERS_TABLE_H
#define TURNPOST_CLI_TURNS_MASTERS_TABLE_H

#include "model/letter.h"
#include "table/core/table.h"

/* Returns NULL, having logged why, unless the operator may see this game's sheets. */
struct table *masters_table_open(struct transaction *transaction, const char *name);

NEVER_NULL struct letter *masters_answer(const struct table *table);
/* Prints the answer, or else logs the refusal if there is one. Returns the exit status. */
int masters_answer_print(const struct table *table, const struct letter *answer,
			 const struct message *refusal);

#endif
