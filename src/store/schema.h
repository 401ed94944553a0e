#ifndef TURNPOST_STORE_SCHEMA_H
#define TURNPOST_STORE_SCHEMA_H

#include "store/db.h"

/*
 * Applies the migrations of sql/ that the database lacks, all or none, under a lock. It refuses a
 * database from a newer Turnpost, and one that was made with another secret. Logs any failure.
 */
MUST_CHECK bool schema_prepare(struct pool *pool, const char *secret_fingerprint);

#endif
