/*
 * Time zones. The system's rules come first, since they are kept up to date. A name that it lacks,
 * as Debian 13 lacks US/Eastern, is looked up in ICU.
 */
#ifndef TURNPOST_BASE_TIME_ZONE_H
#define TURNPOST_BASE_TIME_ZONE_H

#include "base/text.h"

enum zone_source {
	ZONE_FROM_SYSTEM, /* by this name, or another for the same zone */
	ZONE_FROM_ICU,
	ZONE_MISSING, /* it reads as UTC, which the reader must be told */
};

struct zone_reading {
	enum zone_source source;
	int offset; /* seconds east of UTC */
	char abbreviation[16];
};

/* Returns the zone's proper spelling ("Europe/Warsaw"), whatever the letter case, or NULL. */
const char *zone_find(struct arena *arena, const char *name);

/* The name is one that zone_find has returned, perhaps on another machine, or NULL for UTC. */
struct zone_reading zone_at(const char *name, int64_t time);

#endif
