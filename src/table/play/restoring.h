/*
 * What becomes of the games when the service is restored. The backup may bring back a player who
 * was replaced or a key that was voided, so no secret goes out until a game master has looked.
 */
#ifndef TURNPOST_TABLE_PLAY_RESTORING_H
#define TURNPOST_TABLE_PLAY_RESTORING_H

#include "table/core/table.h"

/* Ends all access, pauses the running games, and tells everyone in those that are not over. */
void service_note_restore(struct transaction *transaction, int64_t backup_made_at);

/* Says what happened, and that the game awaits its master's review. */
const struct message *restore_notice(struct transaction *transaction, bool for_master);

/* The game master has checked the seats: the game goes on, and everyone gets their turn mail. */
void table_end_review(struct table *table);

#endif
