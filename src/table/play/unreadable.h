/* The clock of a game that cannot be read. It stops, and goes on once the game has been mended. */
#ifndef TURNPOST_TABLE_PLAY_UNREADABLE_H
#define TURNPOST_TABLE_PLAY_UNREADABLE_H

#include "table/core/table.h"

/* For a table with a fault. The scheduler will try it again now and then. */
void table_stop_unreadable(struct table *table);
/* For one that had a fault when it was last saved, and has none now. */
void table_go_on_mended(struct table *table);

#endif
