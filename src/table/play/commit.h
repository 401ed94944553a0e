/* Settling the games that a transaction has changed, and committing them. */
#ifndef TURNPOST_TABLE_PLAY_COMMIT_H
#define TURNPOST_TABLE_PLAY_COMMIT_H

#include "table/core/table.h"

/*
 * Does what follows from any change: starts or stops the clock, mails those who have come back, and
 * works out when the scheduler must next look. Then it saves the table.
 */
void table_settle(struct table *table);

/* Settles the open games, which stay locked. Their tables are then stale. */
void transaction_put_away(struct transaction *transaction);

/* Settles the open games and commits. On failure, which is logged, nothing has changed. */
MUST_CHECK bool transaction_commit(struct transaction *transaction);

/* transaction_undo takes back everything since transaction_mark. Tables opened before it are stale.
 */
void transaction_mark(struct transaction *transaction);
void transaction_undo(struct transaction *transaction);

#endif
