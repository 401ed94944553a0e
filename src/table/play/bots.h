/* Bots think from their seats' views, which needs no lock, and then send like anyone else. */
#ifndef TURNPOST_TABLE_PLAY_BOTS_H
#define TURNPOST_TABLE_PLAY_BOTS_H

#include "table/core/table.h"

struct bot_sheets {
	int64_t phase_id, record_length; /* as the bots saw them */
	audience_t seats;                /* those that were thought for */
	LIST_OF(struct strings) orders;  /* from seat 1 on */
};

struct bot_sheets bots_think(const struct table *table);

/* Leaves out any sheet whose seat or phase has moved on since. */
void bots_send(struct table *table, const struct bot_sheets *sheets);

/* Whether some seat is still in the game with a person there to play it. */
bool bots_have_company(const struct table *table);

#endif
