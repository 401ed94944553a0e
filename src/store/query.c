#include "store/query.h"

#include <glib.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/tally.h"

#define MAX_PARAMETERS 24

bool db_failed(const struct db *db)
{
	return db->failed;
}

bool db_fault_is_passing(const struct db *db)
{
	return db->fault_is_passing;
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

static void clear_result(void *result)
{
	PQclear(result);
}

static struct rows take_result(struct db *db, PGresult *result)
{
	ExecStatusType status = PQresultStatus(arena_adopt(db->arena, result, clear_result));

	tally_add(TALLY_ROUND_TRIPS);
	if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK)
		return (struct rows){db->arena, result, -1};

	/* The detail and the context of an error can quote a row, and so a secret. */
	const char *primary = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);

	db->fault_is_passing = is_passing(PQresultErrorField(result, PG_DIAG_SQLSTATE));
	db_fail(db, "database: %s", primary ? primary : PQerrorMessage(db->connection));
	return (struct rows){0};
}

static const char *spell(struct arena *arena, const struct parameter *parameter)
{
	if (parameter->kind == PARAMETER_NUMBER ||
	    (parameter->kind == PARAMETER_ID && parameter->number))
		return text_format(arena, "%" PRId64, parameter->number);
	if (parameter->kind == PARAMETER_TIME && parameter->time != 0)
		return text_format(arena, "%.6f", parameter->time);
	return parameter->bytes;
}

struct rows db_query(struct db *db, const char *sql, const struct parameter *parameters)
{
	const char *values[MAX_PARAMETERS];
	int sizes[MAX_PARAMETERS], binary[MAX_PARAMETERS], count = 0;

	if (db->failed)
		return (struct rows){0};
	for (; parameters[count].kind != PARAMETER_END && count < MAX_PARAMETERS; count++) {
		values[count] = spell(db->arena, &parameters[count]);
		binary[count] = parameters[count].kind == PARAMETER_BYTES;
		sizes[count] = binary[count] ? (int)parameters[count].number : 0;
	}
	return take_result(
		db, PQexecParams(db->connection, sql, count, NULL, values, sizes, binary, 0));
}

static struct rows run_script(struct db *db, const char *sql)
{
	return db->failed ? (struct rows){0} : take_result(db, PQexec(db->connection, sql));
}

void db_script(struct db *db, const char *sql)
{
	run_script(db, sql);
}

instant_t db_begin(struct db *db)
{
	db->in_transaction = true;
	return first_time(run_script(db, "BEGIN; SELECT extract(epoch FROM service_now())"));
}

instant_t db_begin_reading(struct db *db)
{
	db->in_transaction = true;
	return first_time(run_script(db, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;"
					 "SELECT extract(epoch FROM service_now())"));
}

const char *channel_name(enum channel channel)
{
	static const char *const names[] = {
		[CHANNEL_INBOX] = "turnpost_inbox",
		[CHANNEL_CLOCK] = "turnpost_clock",
		[CHANNEL_BOTS] = "turnpost_bots",
		[CHANNEL_OUTBOX] = "turnpost_outbox",
	};

	return names[channel];
}

void db_notify(struct db *db, enum channel channel)
{
	if (db->in_transaction)
		db->channels_to_notify |= 1U << channel;
	else
		QUERY(db, "SELECT pg_notify($1, '')", TEXT(channel_name(channel)));
}

bool db_commit(struct db *db)
{
	struct buffer script = {db->arena};

	for (enum channel channel = CHANNEL_INBOX; channel <= CHANNEL_OUTBOX; channel++)
		if (db->channels_to_notify & 1U << channel)
			buffer_format(&script, "NOTIFY %s;", channel_name(channel));
	buffer_add(&script, "COMMIT");
	run_script(db, buffer_text(&script));
	db->channels_to_notify = 0;
	db->in_transaction = false;
	return !db->failed;
}

void db_mark(struct db *db)
{
	run_script(db, "SAVEPOINT mark");
}

void db_undo(struct db *db)
{
	run_script(db, "ROLLBACK TO SAVEPOINT mark");
}

bool rows_next(struct rows *rows)
{
	rows->column = 0;
	return rows->result && ++rows->row < PQntuples(rows->result);
}

const char *read_text(struct rows *rows)
{
	int column = rows->column++;

	if (PQgetisnull(rows->result, rows->row, column))
		return NULL;
	return PQgetvalue(rows->result, rows->row, column);
}

int64_t read_number(struct rows *rows)
{
	const char *text = read_text(rows);

	return text ? strtoll(text, NULL, 10) : 0;
}

bool read_flag(struct rows *rows)
{
	return text_equal(read_text(rows), "t");
}

instant_t read_time(struct rows *rows)
{
	const char *text = read_text(rows);

	return text ? g_ascii_strtod(text, NULL) : 0;
}

const void *read_bytes(struct rows *rows, size_t *size)
{
	const char *text = read_text(rows);

	*size = 0;
	if (!text)
		return NULL;
	return arena_adopt(rows->arena, PQunescapeBytea((const unsigned char *)text, size),
			   PQfreemem);
}

void read_exactly(struct rows *rows, void *bytes, size_t size)
{
	size_t found;
	const void *value = read_bytes(rows, &found);

	if (value && found == size)
		memcpy(bytes, value, size);
}

int read_choice(struct rows *rows, const char *const *names)
{
	const char *text = read_text(rows);

	for (int i = 0; names[i]; i++)
		if (text_equal(names[i], text))
			return i;
	return 0;
}

int64_t first_number(struct rows rows)
{
	return rows_next(&rows) ? read_number(&rows) : 0;
}

instant_t first_time(struct rows rows)
{
	return rows_next(&rows) ? read_time(&rows) : 0;
}
