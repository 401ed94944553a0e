/* A pool is a seat's thinking time for the whole game. It stands still in pauses and outages. */
#ifndef TURNPOST_TABLE_CORE_POOLS_H
#define TURNPOST_TABLE_CORE_POOLS_H

#include "table/core/table.h"

/* Charges the time that has passed to the pools of the seats that owe orders. */
void clock_charge_pools(struct table *table);
/* Says how much of their pool the member has left now. NULL if they have none. */
const struct message *clock_pool_notice(const struct table *table, const struct member *member);

#endif
