/* Bots think from their seats' views, which needs no lock, and then send like anyone else. */
#ifndef TURNPOST_TABLE_BOTS_H
#define TURNPOST_TABLE_BOTS_H

#include "table/table.h"

struct bot_sheets {
	int64_t phase_id, record_length;      /* as the bots saw them */
	struct strings orders[MAX_SEATS + 1]; /* by seat */
};

struct bot_sheets bots_think(const struct table *table);

/* Leaves out any sheet whose seat or phase has moved on since. */
void bots_send(struct table *table, const struct bot_sheets *sheets);

#endif
