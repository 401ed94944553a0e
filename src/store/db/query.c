#include "store/db/query.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/counters.h"
#include "base/log.h"

#define BLOATING_BYTES (1024 * 1024)

bool db_failed(struct db *db)
{
	db_settle(db);
	return db->failed;
}

bool db_fault_is_passing(const struct db *db)
{
	return db->fault_is_passing;
}

bool db_is_surely_undone(const struct db *db)
{
	return db->connection && !db->is_in_doubt;
}

/* The classes of SQLSTATE for connections, rollbacks, resources, the operator and the system. */
static bool is_passing(const char *state)
{
	static const char *const classes[] = {"08", "25", "40", "53", "57", "58"};

	for (size_t i = 0; state && i < COUNT_OF(classes); i++)
		if (text_starts(state, classes[i]))
			return true;
	return !state;
}

void db_fail(struct db *db, const char *format, ...)
{
	char reason[512];
	va_list args;

	if (db->failed)
		return;
	va_start(args, format);
	vsnprintf(reason, sizeof reason, format, args);
	va_end(args);
	log_error("%s", reason);
	db->failed = true;
}

void db_give_up(struct db *db)
{
	db->failed = db->fault_is_passing = true;
}

void db_roll_back(struct db *db)
{
	db->failed = db->fault_is_passing = db->in_transaction = false;
	db->batches.count = 0;
	db->channels_to_notify = 0;
	db->mark = MARK_NONE;
	QUERY(db, "ROLLBACK");
}

static void clear_result(void *result)
{
	PQclear(result);
}

/* Returns the result, which the arena owns, or NULL for a failure. */
static PGresult *take_result(struct db *db, PGresult *result)
{
	ExecStatusType status = PQresultStatus(arena_adopt(db->arena, result, clear_result));

	if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK ||
	    status == PGRES_PIPELINE_SYNC)
		return result;

	/* The detail and the context of an error can quote a row, and so a secret. */
	const char *primary = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);

	db->is_in_doubt =
		!text_equal(PQresultErrorField(result, PG_DIAG_SEVERITY_NONLOCALIZED), "ERROR");
	db->fault_is_passing = is_passing(PQresultErrorField(result, PG_DIAG_SQLSTATE));
	db_fail(db, "database: %s", primary ? primary : PQerrorMessage(db->connection));
	return NULL;
}

static void check_sent(struct db *db, int was_sent)
{
	if (!was_sent && !db->failed)
		take_result(db, NULL);
}

/* After a failure the rest is left unread, since that connection is never used again. */
void db_settle(struct db *db)
{
	if (db->failed || !db->awaited.count)
		return;
	counter_add(COUNTER_ROUND_TRIPS);
	check_sent(db, PQpipelineSync(db->connection));
	for (size_t i = 0; i < db->awaited.count && !db->failed; i++) {
		db->awaited.items[i]->result = take_result(db, PQgetResult(db->connection));
		if (!db->failed)
			PQclear(PQgetResult(db->connection)); /* the NULL that ends each reply */
	}
	db->awaited.count = 0;
	if (!db->failed && take_result(db, PQgetResult(db->connection)))
		check_sent(db, PQexitPipelineMode(db->connection));
}

static const struct reply *await_reply(struct db *db, int was_sent)
{
	struct reply *reply = NEW(db->arena, struct reply);

	check_sent(db, was_sent);
	reply->db = db;
	PUSH(db->arena, db->awaited, reply);
	return reply;
}

static const char *prepare(struct db *db, const char *sql, int parameter_count)
{
	char *name = g_hash_table_lookup(db->prepared, sql);

	if (!name) {
		name = g_strdup_printf("q%u", g_hash_table_size(db->prepared));
		g_hash_table_insert(db->prepared, g_strdup(sql), name);
		await_reply(db, PQsendPrepare(db->connection, name, sql, parameter_count, NULL));
	}
	return name;
}

const struct reply *db_send(struct db *db, const char *sql, const struct parameter *parameters)
{
	if (db->failed)
		return NULL;

	int count = count_parameters(parameters);
	const char **values = arena_alloc(db->arena, count * sizeof *values);
	int *sizes = arena_alloc(db->arena, count * sizeof *sizes);
	int *binary = arena_alloc(db->arena, count * sizeof *binary);

	for (int i = 0; i < count; i++) {
		struct spelling spelling = parameter_spell(db->arena, &parameters[i]);

		values[i] = spelling.bytes;
		binary[i] = spelling.is_binary;
		sizes[i] = spelling.size;
		db->is_bloated |= spelling.size > BLOATING_BYTES;
	}
	check_sent(db, PQenterPipelineMode(db->connection));

	const char *name = prepare(db, sql, count);

	return await_reply(
		db, PQsendQueryPrepared(db->connection, name, count, values, sizes, binary, 0));
}

/* A savepoint is dear in a transaction that has locked a row, so it waits until it is needed. */
void db_prepare_to_write(struct db *db)
{
	if (db->mark != MARK_OWED)
		return;
	db_send(db, "SAVEPOINT mark", &(struct parameter){PARAMETER_END});
	db->mark = MARK_SAVED;
}

struct rows db_query_ahead(struct db *db, const char *sql, const struct parameter *parameters)
{
	/* What came before the mark must be written before its savepoint. */
	if (db->mark == MARK_OWED && !text_starts(sql, "SELECT")) {
		batches_send(db);
		db_prepare_to_write(db);
	}

	const struct reply *reply = db_send(db, sql, parameters);

	if (!db->in_transaction)
		db_settle(db);
	return (struct rows){db->arena, reply, -1};
}

struct rows db_query(struct db *db, const char *sql, const struct parameter *parameters)
{
	batches_send(db);
	return db_query_ahead(db, sql, parameters);
}

void db_precede(struct db *db, const char *sql, const struct parameter *parameters)
{
	bool was_in_transaction = db->in_transaction;

	db->in_transaction = true;
	db_query(db, sql, parameters);
	db->in_transaction = was_in_transaction;
}

struct arena *db_begin_scratch(struct db *db)
{
	struct arena *lasting = db->arena;

	batches_send(db);
	db_settle(db);
	db->arena = arena_new();
	return lasting;
}

void db_end_scratch(struct db *db, struct arena *lasting)
{
	batches_send(db);
	db_settle(db);
	db->awaited.count = 0;
	arena_free(db->arena);
	db->arena = lasting;
}

struct arena *db_arena(const struct db *db)
{
	return db->arena;
}

void db_prepare_to_claim(struct db *db)
{
	PRECEDE(db, "SELECT set_config('synchronous_commit', 'off', true),"
		    " set_config('enable_sort', 'off', true)");
}

void db_script(struct db *db, const char *sql)
{
	batches_send(db);
	if (!db_failed(db))
		take_result(db, PQexec(db->connection, sql));
}

void db_open(struct db *db, bool only_reads)
{
	db->in_transaction = true;
	QUERY(db, only_reads ? "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" : "BEGIN");
}

instant_t db_now(struct db *db)
{
	return first_time(QUERY(db, "SELECT date_part('epoch', service_now())"));
}

instant_t db_begin(struct db *db)
{
	db_open(db, false);
	return db_now(db);
}

const char *channel_name(enum channel channel)
{
	static const char *const names[] = {
		[CHANNEL_INBOX] = "turnpost_inbox",   [CHANNEL_CLOCK] = "turnpost_clock",
		[CHANNEL_BOTS] = "turnpost_bots",     [CHANNEL_ENGINES] = "turnpost_engines",
		[CHANNEL_OUTBOX] = "turnpost_outbox",
	};

	return names[channel];
}

static void send_notice(struct db *db, enum channel channel)
{
	QUERY(db, text_format(db->arena, "NOTIFY %s", channel_name(channel)));
}

void db_notify(struct db *db, enum channel channel)
{
	if (db->in_transaction)
		db->channels_to_notify |= 1U << channel;
	else
		send_notice(db, channel);
}

bool db_commit(struct db *db)
{
	db_drop_mark(db);

	const struct reply *commit = QUERY(db, "COMMIT").reply;

	/*
	 * A transaction that notifies holds one lock for the whole cluster until it is on disk, so
	 * no two could share a flush. Sent along with the commit, these run even if we die now.
	 */
	for (enum channel channel = CHANNEL_INBOX; channel <= CHANNEL_OUTBOX; channel++)
		if (db->channels_to_notify & 1U << channel)
			send_notice(db, channel);
	db_settle(db);
	db->channels_to_notify = 0;
	db->in_transaction = false;
	return commit && commit->result;
}

void db_mark(struct db *db)
{
	batches_mark(db, true);
	db->mark = MARK_OWED;
}

void db_drop_mark(struct db *db)
{
	batches_mark(db, false);
	db->mark = MARK_NONE;
}

void db_undo(struct db *db)
{
	batches_undo(db);
	if (db->mark == MARK_SAVED)
		QUERY(db, "ROLLBACK TO SAVEPOINT mark");
	else if (db->mark == MARK_NONE)
		db_fail(db, "there is no mark to go back to");
}
