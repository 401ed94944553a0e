#ifndef TURNPOST_STORE_DB_SCHEMA_H
#define TURNPOST_STORE_DB_SCHEMA_H

#include "store/db/db.h"

/*
 * Applies the migrations of sql/ that the database lacks, all or none, under a lock. It refuses a
 * database from a newer Turnpost, and one that was made with another secret. Logs any failure.
 */
MUST_CHECK bool schema_prepare(struct pool *pool, const char *secret_fingerprint);

/* The number of the latest migration in this program, and in the database. */
int64_t schema_known(void);
int64_t schema_applied(struct db *db);

/* Within a transaction: applies the migrations that the database lacks, up to this number. */
void schema_migrate(struct db *db, int64_t through);

#endif
