/* Running SQL. Only files in store/ include this. */
#ifndef TURNPOST_STORE_DB_QUERY_H
#define TURNPOST_STORE_DB_QUERY_H

#include <glib.h>
#include <libpq-fe.h>

#include "store/db/db.h"
#include "store/db/parameter.h"

/* What the server says to one statement. The result is NULL while awaited, and after a failure. */
struct reply {
	struct db *db;
	PGresult *result;
};

/* Rows for one table that have yet to be sent. */
struct batch {
	const char *table, *columns;
	bool updates;
	int width;
	LIST_OF(const struct parameter *) rows;
	size_t before_mark; /* the rows that db_undo leaves */
};

struct db {
	struct pool *pool;
	struct arena *arena;
	PGconn *connection;
	GHashTable *prepared; /* from SQL to the name that the connection knows it by */
	LIST_OF(struct reply *) awaited;
	LIST_OF(struct batch) batches;
	bool failed;
	bool fault_is_passing;
	bool is_in_doubt; /* the failure came with no plain refusal from the server */
	bool is_bloated;  /* libpq never shrinks its buffers, so the connection is not to be kept */
	bool in_transaction;
	unsigned channels_to_notify;
	enum {
		MARK_NONE,
		MARK_OWED, /* no write has been sent since db_mark */
		MARK_SAVED,
	} mark;
};

/* Opens a connection outside the pool. Returns NULL after logging why not. */
PGconn *pool_connect(struct pool *pool);
const char *channel_name(enum channel channel);

/* What a pool's listeners share. They must all be freed before it is. */
struct dispatcher *dispatcher_new(struct pool *pool);
void dispatcher_free(struct dispatcher *board);
struct dispatcher *pool_dispatcher(const struct pool *pool);

/* A cursor over a result. Each read_* takes the row's next column. */
struct rows {
	struct arena *arena;
	const struct reply *reply;
	int row, column;
};

/* QUERY(db, sql, parameters...) */
#define QUERY(db, ...) QUERY_(db, __VA_ARGS__, (struct parameter){PARAMETER_END})
#define QUERY_(db, sql, ...) db_query(db, sql, (const struct parameter[]){__VA_ARGS__})

/*
 * Runs one statement, which is prepared once a connection, so its text must come from a fixed set.
 * In a transaction it only joins a pipeline, which is sent when some rows are read, when db_failed
 * is asked, or at the end. So writes cost no round trip, and nor does a second query that is made
 * before the first is read. A statement that starts with SELECT must write nothing.
 */
struct rows db_query(struct db *db, const char *sql, const struct parameter *parameters);

/*
 * INSERT(db, "table", "columns", values...) and UPDATE(db, "table", "columns", id, values...).
 * A transaction holds these back until its next QUERY or its end, and then writes each table's rows
 * in one statement. So they must not depend on each other's order across tables. Their texts
 * are not copied, and must last as long as the transaction.
 */
#define INSERT(db, table, columns, ...) batch_add(db, table, columns, false, ROW_OF(__VA_ARGS__))
#define UPDATE(db, table, columns, ...) batch_add(db, table, columns, true, ROW_OF(__VA_ARGS__))
#define ROW_OF(...) ((const struct parameter[]){__VA_ARGS__, {PARAMETER_END}})
void batch_add(struct db *db, const char *table, const char *columns, bool updates,
	       const struct parameter *values);

/* A QUERY that may go ahead of the rows held back, since neither bears on the other. */
#define QUERY_AHEAD(db, sql, ...) db_query_ahead(db, sql, ROW_OF(__VA_ARGS__))
struct rows db_query_ahead(struct db *db, const char *sql, const struct parameter *parameters);

/* Between query.c and batch.c. */
const struct reply *db_send(struct db *db, const char *sql, const struct parameter *parameters);
void db_prepare_to_write(struct db *db);
void batches_send(struct db *db);
void batches_mark(struct db *db, bool is_set);
void batches_undo(struct db *db);

/* Sends the pipeline, but not the rows held back, and waits for it. */
void db_settle(struct db *db);

/* Outside a transaction, this waits to travel with the next query, and shares its transaction. */
#define PRECEDE(db, ...) PRECEDE_(db, __VA_ARGS__, (struct parameter){PARAMETER_END})
#define PRECEDE_(db, sql, ...) db_precede(db, sql, (const struct parameter[]){__VA_ARGS__})
void db_precede(struct db *db, const char *sql, const struct parameter *parameters);

/*
 * Precedes a query that claims the head of a queue. That will not wait for the disk, since a crash
 * of the database ends every claim anyway. And it will follow an index: statistics mostly say that
 * a queue is empty, which makes a plan that reads and sorts all of it look free.
 */
void db_prepare_to_claim(struct db *db);

/* Runs any number of statements that take no parameters. */
void db_script(struct db *db, const char *sql);

/* Moves to the first row, then to each next one. */
bool rows_next(struct rows *rows);

/* SQL's NULL reads as NULL, 0 or false. */
const char *read_text(struct rows *rows);
int64_t read_number(struct rows *rows);
bool read_flag(struct rows *rows);
audience_t read_audience(struct rows *rows);
instant_t read_time(struct rows *rows);
const void *read_bytes(struct rows *rows, size_t *size);
/* Copies a bytea of exactly this size, and leaves `bytes` alone for any other. */
void read_exactly(struct rows *rows, void *bytes, size_t size);
/* The index of the column's text among the names, which end in NULL. */
int read_choice(struct rows *rows, const char *const *names);

#define PERSON_COLUMNS "id, address, zone, language, verified, stopped, bouncing, delivery"
struct person *read_person(struct rows *rows);
#define EVENT_COLUMNS "number, audience, message, conversation, speaker_id, thread"
struct event_row read_event(struct rows *rows);
/* From the columns number, phase_id, speaker_id, audience, the time and message. */
struct post_rows read_posts(struct rows rows);

/* The first column of the first row, or 0. */
int64_t first_number(struct rows rows);
instant_t first_time(struct rows rows);
/* The first column of every row. */
struct ids read_ids(struct rows rows);
struct strings read_texts(struct rows rows);

#endif
