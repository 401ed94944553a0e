/* How a game's seats stand and what needs its master, as far as that master may know. */
#ifndef TURNPOST_WEB_DASHBOARD_ROSTER_H
#define TURNPOST_WEB_DASHBOARD_ROSTER_H

#include "table/table.h"

/* Adds `roll`, and the list `seats`. */
void roster_put_seats(json_t *values, const struct table *table, const struct member *master);
/* Adds the list `needs`, and returns whether it has any. */
bool roster_put_needs(json_t *values, const struct table *table, const struct member *master);

#endif
