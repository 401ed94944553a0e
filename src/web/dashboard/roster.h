/* How a game's seats stand, as far as its master may know. */
#ifndef TURNPOST_WEB_DASHBOARD_ROSTER_H
#define TURNPOST_WEB_DASHBOARD_ROSTER_H

#include "table/core/table.h"

/* Adds `roll`, and the list `seats`. */
void roster_put_seats(json_t *values, const struct table *table, const struct member *master);
/* Adds the list `guests`: requests, invitations, watchers and the other game masters. */
void roster_put_guests(json_t *values, const struct table *table, const struct member *master);

#endif
