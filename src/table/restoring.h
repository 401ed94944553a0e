/* What becomes of a game when the service is restored from a backup. */
#ifndef TURNPOST_TABLE_RESTORING_H
#define TURNPOST_TABLE_RESTORING_H

#include "table/table.h"

/* Pauses a running game, and tells everyone in it. The table may be NULL, if the visit failed. */
void table_note_restore(struct table *table, int64_t backup_made_at);

#endif
