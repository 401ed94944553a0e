/* Which seats hold a game up, as far as its master may know. */
#ifndef TURNPOST_WEB_OVERSIGHT_SEAT_TROUBLES_H
#define TURNPOST_WEB_OVERSIGHT_SEAT_TROUBLES_H

#include "table/core/table.h"

bool master_knows_who_is_awaited(const struct table *table, const struct member *master);
bool seat_is_seen_awaited(const struct table *table, const struct member *master,
			  const struct member *player);
bool seat_is_late(const struct table *table, const struct member *master,
		  const struct member *player);

/* Of the players whom mail does not reach. */
struct strings nicks_bouncing(const struct table *table, const struct member *master);

#endif
