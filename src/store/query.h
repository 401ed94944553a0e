/* Running SQL. Only files in store/ include this. */
#ifndef TURNPOST_STORE_QUERY_H
#define TURNPOST_STORE_QUERY_H

#include <glib.h>
#include <libpq-fe.h>

#include "store/db.h"

/* What the server says to one statement. The result is NULL while awaited, and after a failure. */
struct reply {
	struct db *db;
	PGresult *result;
};

/* Rows for one table that have yet to be sent. */
struct batch {
	const char *target;
	int row_count;
	LIST_OF(struct parameter) values;
};

struct db {
	struct pool *pool;
	struct arena *arena;
	PGconn *connection;
	GHashTable *prepared; /* from SQL to the name that the connection knows it by */
	LIST_OF(struct reply *) awaited;
	struct batch batch;
	bool failed;
	bool fault_is_passing;
	bool is_bloated; /* libpq never shrinks its buffers, so the connection is not to be kept */
	bool in_transaction;
	unsigned channels_to_notify;
	enum {
		MARK_NONE,
		MARK_OWED,   /* nothing has been written since db_mark */
		MARK_WAIVED, /* the same, but a write will lose the mark */
		MARK_SAVED,
	} mark;
};

/* Opens a connection outside the pool. Returns NULL after logging why not. */
PGconn *pool_connect(struct pool *pool);
const char *channel_name(enum channel channel);

/* What a pool's listeners share. They must all be freed before it is. */
struct switchboard *switchboard_new(struct pool *pool);
void switchboard_free(struct switchboard *board);
struct switchboard *pool_switchboard(const struct pool *pool);

struct parameter {
	enum {
		PARAMETER_END,
		PARAMETER_TEXT,
		PARAMETER_NUMBER,
		PARAMETER_ID,
		PARAMETER_TIME,
		PARAMETER_BYTES,
	} kind;
	const void *bytes;
	int64_t number;
	instant_t time;
};

/* A NULL text, NULL bytes, an id of 0 and a time of 0 are all SQL's NULL. */
#define TEXT(value) ((struct parameter){PARAMETER_TEXT, .bytes = (value)})
#define NUMBER(value) ((struct parameter){PARAMETER_NUMBER, .number = (int64_t)(value)})
#define FLAG(value) TEXT((value) ? "t" : "f")
#define ID(value) ((struct parameter){PARAMETER_ID, .number = (value)})
#define BYTES(value, size) ((struct parameter){PARAMETER_BYTES, (value), (int64_t)(size)})
/* Write it as to_timestamp($N) in the query, and read it with extract(epoch FROM ...). */
#define TIME(value) ((struct parameter){PARAMETER_TIME, .time = (value)})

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
int count_parameters(const struct parameter *parameters);

/*
 * INSERT(db, "table (columns)", values...). In a transaction, rows that follow each other share a
 * statement. Their texts and bytes are not copied, and must last as long as the arena.
 */
#define INSERT(db, target, ...)                                                                    \
	batch_add(db, target, (const struct parameter[]){__VA_ARGS__, {PARAMETER_END}})
void batch_add(struct db *db, const char *target, const struct parameter *values);
void batch_send(struct db *db);

/* Sends the pipeline and waits for it. Only then may the connection be used directly. */
void db_settle(struct db *db);

/* Outside a transaction, this waits to travel with the next query, and shares its transaction. */
void db_precede(struct db *db, const char *sql);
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
instant_t read_time(struct rows *rows);
const void *read_bytes(struct rows *rows, size_t *size);
/* Copies a bytea of exactly this size, and leaves `bytes` alone for any other. */
void read_exactly(struct rows *rows, void *bytes, size_t size);
/* The index of the column's text among the names, which end in NULL. */
int read_choice(struct rows *rows, const char *const *names);

#define PERSON_COLUMNS "id, address, zone, language, verified, stopped, bouncing"
struct person *read_person(struct rows *rows);

/* The first column of the first row, or 0. */
int64_t first_number(struct rows rows);
instant_t first_time(struct rows rows);

#endif
