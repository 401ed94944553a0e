#include <glib.h>
#include <pthread.h>

#include "base/log.h"
#include "store/db/query.h"

#define POOL_SIZE 12

/*
 * Our queries look rows up by key, so each is planned once. That plan must follow an index even if
 * the table is small now, since it will still be in use when the table has grown. With no bitmap
 * scans an OR can follow no index, and must be written as a UNION.
 */
#define PLANNING                                                                                   \
	"SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off;"                      \
	" SET enable_bitmapscan = off; SET random_page_cost = 1.1; SET jit = off"

struct idle {
	PGconn *connection;
	GHashTable *prepared;
};

/* Places go in order of asking, or under load a few requests would wait far longer than most. */
struct waiter {
	pthread_cond_t called;
	bool has_place;
	GList link;
};

struct pool {
	char *url;
	bool (*revive)(void *);
	void *context;
	pthread_mutex_t lock;
	struct dispatcher *dispatcher;
	GQueue waiters;
	struct idle idle[POOL_SIZE];
	int idle_count, borrowed_count;
};

struct pool *pool_new(const char *url, bool (*revive)(void *), void *context)
{
	struct pool *pool = g_new0(struct pool, 1);

	pool->url = g_strdup(url);
	pool->revive = revive;
	pool->context = context;
	pthread_mutex_init(&pool->lock, NULL);
	pool->dispatcher = dispatcher_new(pool);
	return pool;
}

struct dispatcher *pool_dispatcher(const struct pool *pool)
{
	return pool->dispatcher;
}

static void discard(struct idle idle)
{
	PQfinish(idle.connection);
	if (idle.prepared)
		g_hash_table_destroy(idle.prepared);
}

void pool_free(struct pool *pool)
{
	if (!pool)
		return;
	dispatcher_free(pool->dispatcher);
	while (pool->idle_count)
		discard(pool->idle[--pool->idle_count]);
	pthread_mutex_destroy(&pool->lock);
	g_free(pool->url);
	g_free(pool);
}

static void ignore_notice(void *context, const char *notice)
{
	(void)context;
	(void)notice;
}

static PGconn *try_connecting(const struct pool *pool)
{
	/* The URL comes after the defaults that it may override, and before what it may not. */
	const char *const keys[] = {"connect_timeout", "fallback_application_name", "dbname",
				    "client_encoding", NULL};
	const char *const values[] = {"10", "turnpost", pool->url, "UTF8", NULL};

	return PQconnectdbParams(keys, values, 1);
}

static bool is_malformed(const char *url)
{
	PQconninfoOption *options = PQconninfoParse(url, NULL);

	PQconninfoFree(options);
	return !options;
}

PGconn *pool_connect(struct pool *pool)
{
	/* libpq's own complaint would quote the URL, password and all. */
	if (is_malformed(pool->url)) {
		log_error(
			"the database URL is malformed; write postgresql://USER:PASSWORD@HOST/NAME");
		return NULL;
	}

	PGconn *connection = try_connecting(pool);

	if (PQstatus(connection) != CONNECTION_OK && pool->revive && pool->revive(pool->context)) {
		PQfinish(connection);
		connection = try_connecting(pool);
	}
	if (PQstatus(connection) != CONNECTION_OK) {
		log_error("cannot reach the database: %s", PQerrorMessage(connection));
		PQfinish(connection);
		return NULL;
	}
	PQsetNoticeProcessor(connection, ignore_notice, NULL);
	PQclear(PQexec(connection, PLANNING));
	return connection;
}

/* A server that went away left its farewell and then the end of the stream: two reads. */
static bool is_alive(PGconn *connection)
{
	for (int reads = 0; reads < 2; reads++)
		if (!PQconsumeInput(connection))
			return false;
	return PQstatus(connection) == CONNECTION_OK;
}

/* Call this and leave_place with the pool locked. */
static void take_place(struct pool *pool)
{
	struct waiter waiter = {PTHREAD_COND_INITIALIZER, .link = {&waiter}};

	if (pool->borrowed_count < POOL_SIZE) {
		pool->borrowed_count++;
		return;
	}
	g_queue_push_tail_link(&pool->waiters, &waiter.link);
	while (!waiter.has_place)
		pthread_cond_wait(&waiter.called, &pool->lock);
	pthread_cond_destroy(&waiter.called);
}

static void leave_place(struct pool *pool)
{
	const GList *first = g_queue_pop_head_link(&pool->waiters);
	struct waiter *waiter = first ? first->data : NULL;

	if (waiter) {
		waiter->has_place = true;
		pthread_cond_signal(&waiter->called);
	} else {
		pool->borrowed_count--;
	}
}

static void give_back(void *borrowed)
{
	struct db *db = borrowed;
	struct pool *pool = db->pool;
	struct idle idle = {db->connection, db->prepared};

	/* The arena is being freed, so the last replies need another. */
	db->arena = arena_new();
	db->mark = MARK_NONE;
	db->batches.count = 0;
	if (db->in_transaction || PQtransactionStatus(db->connection) != PQTRANS_IDLE)
		QUERY(db, "ROLLBACK");
	db_settle(db);
	arena_free(db->arena);

	/* A failed borrower may have left a session lock or a lease behind; closing frees both. */
	bool reusable = !db->failed && !db->is_bloated &&
			PQtransactionStatus(db->connection) == PQTRANS_IDLE;

	if (!reusable)
		discard(idle);
	pthread_mutex_lock(&pool->lock);
	if (reusable)
		pool->idle[pool->idle_count++] = idle;
	leave_place(pool);
	pthread_mutex_unlock(&pool->lock);
}

struct db *db_borrow(struct pool *pool, struct arena *arena)
{
	struct db *db = NEW(arena, struct db);
	struct idle idle = {0};

	pthread_mutex_lock(&pool->lock);
	take_place(pool);
	if (pool->idle_count)
		idle = pool->idle[--pool->idle_count];
	pthread_mutex_unlock(&pool->lock);

	if (!idle.connection || !is_alive(idle.connection)) {
		discard(idle);
		idle = (struct idle){
			pool_connect(pool),
			g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
	}
	*db = (struct db){pool, arena, idle.connection, idle.prepared, .failed = !idle.connection};
	arena_adopt(arena, db, give_back);
	return db;
}
