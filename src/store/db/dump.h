/*
 * Every table of the schema as PostgreSQL's COPY text. Tables, columns and sequences come from the
 * catalogue, so a migration needs no change here. Failures go to db_fail.
 */
#ifndef TURNPOST_STORE_DB_DUMP_H
#define TURNPOST_STORE_DB_DUMP_H

#include <stdio.h>

#include "store/db/db.h"

/* In a transaction that only reads. The caller checks the stream for errors. */
void dump_write(struct db *db, FILE *out);

/*
 * Begins a transaction, and in it makes the database what dump_write saw at this schema, then
 * migrates it on. It refuses a database that has games or that another process is serving.
 * Sequences move well past any id that the lost service can have issued since.
 * Returns the database's time.
 */
instant_t dump_load(struct db *db, FILE *in, int64_t schema);

#endif
