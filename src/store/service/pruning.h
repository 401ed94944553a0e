/* Deleting what has served its purpose. Events, the record and the judged hashes are never here. */
#ifndef TURNPOST_STORE_SERVICE_PRUNING_H
#define TURNPOST_STORE_SERVICE_PRUNING_H

#include "store/db/db.h"

/* Bounces are matched to letters this far back, which is further than any limit or quota counts. */
#define SHORTEST_KEEPING (7 * DAY)

/*
 * Deletes one small batch of each kind: mail that was dealt with over `keep_seconds` ago, answers
 * to forms and programs that are as old, and questions, links and cookies that expired as long ago.
 * Returns how many rows went.
 */
int64_t prune_some(struct db *db, int64_t keep_seconds);

#endif
