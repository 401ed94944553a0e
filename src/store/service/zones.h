/* The time zones that games and people have chosen. */
#ifndef TURNPOST_STORE_SERVICE_ZONES_H
#define TURNPOST_STORE_SERVICE_ZONES_H

#include "store/db/db.h"

struct zone_use {
	const char *zone;
	const char *games; /* the names of those that are not over, or NULL */
	int64_t people;
};

NAMED_LIST(zone_uses, struct zone_use);

struct zone_uses zones_in_use(struct db *db);

#endif
