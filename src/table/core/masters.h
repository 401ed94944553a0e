/* What a game master who is blind or has a seat may see and say. */
#ifndef TURNPOST_TABLE_CORE_MASTERS_H
#define TURNPOST_TABLE_CORE_MASTERS_H

#include "table/core/table.h"

/* The seat that the game master plays, or VIEWER_PUBLIC. */
viewer_t master_own_seat(const struct table *table, const struct member *master);
bool master_may_view(const struct table *table, const struct member *master, viewer_t viewer);

/* Whom the game master's own words may reach: no more than those of a seat that they have held. */
audience_t master_audience(const struct table *table, const struct member *master);

#endif
