/* Which of the machine's PostgreSQL installations runs the private cluster. */
#ifndef TURNPOST_STORE_DB_PG_BINARIES_H
#define TURNPOST_STORE_DB_PG_BINARIES_H

#include "base/arena.h"

struct program_places {
	const char *built_with; /* the folder of pg_ctl that the build found */
	const char *shelf;      /* where Debian keeps each major version, as VERSION/bin */
};

bool programs_are_in(struct arena *arena, const char *folder);

/*
 * Returns the folder of initdb and pg_ctl for a cluster made by this major version, or for a new
 * cluster if `version` is NULL. Returns NULL if the machine has none that could do.
 */
const char *programs_choose(struct arena *arena, struct program_places places, const char *version);

#endif
