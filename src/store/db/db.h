/*
 * Connections and transactions. Failure is sticky: once a query has failed, later ones do nothing
 * and find nothing, and db_commit reports it. So callers check once, before they act on the outside
 * world, and never take "not found" for an answer while db_failed is true.
 */
#ifndef TURNPOST_STORE_DB_DB_H
#define TURNPOST_STORE_DB_DB_H

#include "i18n/time_text.h"

struct pool;
struct db;

NAMED_LIST(ids, int64_t);

bool ids_contain(struct ids ids, int64_t id);

/*
 * Connects when first used, and is safe to share between threads. The URL is any that libpq takes.
 * When a connection cannot be made, revive(context), unless NULL, gets one try at mending that.
 */
struct pool *pool_new(const char *url, bool (*revive)(void *), void *context);
void pool_free(struct pool *pool);

/*
 * Borrows a connection until the arena is freed, which also rolls back what was not committed.
 * Rows live in that arena. A thread must hold only one at a time, or the pool can run dry.
 */
NEVER_NULL struct db *db_borrow(struct pool *pool, struct arena *arena);

/* Waits for any statements that are still on their way. */
bool db_failed(struct db *db);
/* Whether the cause was the moment's and not the work's: a lost connection, a full disk, a
 * deadlock. */
bool db_fault_is_passing(const struct db *db);
/* After a failed commit: whether the database is still there to say that nothing was kept. */
bool db_is_surely_undone(const struct db *db);
/* Fails the work in hand for a reason of the caller's own, which goes to the log. */
void db_fail(struct db *db, const char *format, ...) PRINTF_LIKE(2, 3);
/* The same with no word in the log, for work that will be tried again. */
void db_give_up(struct db *db);
/* After db_give_up: drops the transaction, and makes the connection fit for use again. */
void db_roll_back(struct db *db);

/* Begins a transaction. One that only reads sees one moment throughout. */
void db_open(struct db *db, bool only_reads);
instant_t db_now(struct db *db);
/* Begins one that may write, and returns the time. */
instant_t db_begin(struct db *db);
MUST_CHECK bool db_commit(struct db *db);

/* db_undo takes back all that the transaction did since the latest db_mark. */
void db_mark(struct db *db);
void db_undo(struct db *db);
/* Says that nothing will be undone, which may spare a savepoint. */
void db_drop_mark(struct db *db);

/*
 * What the queries between these two take in memory is freed by the second, which is given what the
 * first returned. So keep none of their rows. Both send all writes, and wait for the server.
 */
struct arena *db_begin_scratch(struct db *db);
void db_end_scratch(struct db *db, struct arena *lasting);
/* The one that queries now use. */
struct arena *db_arena(const struct db *db);

/* Work that a daemon waits for. */
enum channel {
	CHANNEL_INBOX,
	CHANNEL_CLOCK,
	CHANNEL_BOTS,
	CHANNEL_ENGINES,
	CHANNEL_OUTBOX,
};

/* Wakes the channel's listeners when the transaction commits. */
void db_notify(struct db *db, enum channel channel);

/* Waits on a channel. One thread uses it. */
struct listener;

struct listener *listener_new(struct pool *pool, enum channel channel);
void listener_free(struct listener *listener);

/*
 * Returns when the channel is notified, the time is up, or `stop` becomes readable. It also
 * returns whenever the connection is lost or made, since it may have missed something.
 */
void listener_wait(struct listener *listener, double seconds, int stop);

#endif
