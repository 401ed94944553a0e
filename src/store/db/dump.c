#include "store/db/dump.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "store/db/query.h"
#include "store/db/schema.h"

#define END_OF_ROWS "\\.\n"

/* A sequence skips this many and up to as many again, so two restores of one file differ too. */
#define ID_GAP 1000000

#define OUR_RELATIONS                                                                              \
	"pg_class c WHERE relnamespace = (SELECT oid FROM pg_namespace"                            \
	" WHERE nspname = current_schema()) AND relname <> 'migration'"

/* Each as COPY names it: "person (id, address)". */
static struct strings tables_with_columns(struct db *db)
{
	return read_texts(QUERY(
		db,
		"SELECT format('%I (%s)', relname, (SELECT string_agg(quote_ident(attname), ', '"
		" ORDER BY attnum) FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0"
		" AND NOT attisdropped AND attgenerated = '')) FROM " OUR_RELATIONS
		" AND relkind = 'r' ORDER BY relname"));
}

static void use_portable_forms(struct db *db)
{
	db_script(db, "SET LOCAL datestyle = ISO; SET LOCAL intervalstyle = postgres;"
		      " SET LOCAL extra_float_digits = 3; SET LOCAL statement_timeout = 0");
}

/* The context of an error would quote a row, and so a secret. */
static bool expect(struct db *db, PGresult *result, ExecStatusType status)
{
	const char *primary = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);

	if (PQresultStatus(result) != status)
		db_fail(db, "database: %s", primary ? primary : "the connection was lost");
	PQclear(result);
	return !db->failed;
}

static bool begin_copy(struct db *db, const char *table, const char *way, ExecStatusType status)
{
	return !db_failed(db) &&
	       expect(db, PQexec(db->connection, text_format(db->arena, "COPY %s %s", table, way)),
		      status);
}

static void end_copy(struct db *db)
{
	if (expect(db, PQgetResult(db->connection), PGRES_COMMAND_OK))
		PQclear(PQgetResult(db->connection));
}

static void write_table(struct db *db, const char *table, FILE *out)
{
	char *row;
	int size;

	if (!begin_copy(db, table, "TO STDOUT", PGRES_COPY_OUT))
		return;
	fprintf(out, "table %s\n", table);
	while ((size = PQgetCopyData(db->connection, &row, 0)) > 0) {
		fwrite(row, 1, size, out);
		PQfreemem(row);
	}
	fputs(END_OF_ROWS, out);
	end_copy(db);
}

void dump_write(struct db *db, FILE *out)
{
	use_portable_forms(db);

	struct strings tables = tables_with_columns(db);

	FOR_EACH (table, tables)
		write_table(db, *table, out);

	struct strings sequences = read_texts(
		QUERY(db, "SELECT format('sequence %I %s', sequencename, coalesce(last_value, 0))"
			  " FROM pg_sequences WHERE schemaname = current_schema() ORDER BY 1"));

	FOR_EACH (sequence, sequences)
		fprintf(out, "%s\n", *sequence);
}

static void check_unused(struct db *db, int64_t schema)
{
	if (schema_applied(db) && first_number(QUERY(db, "SELECT count(*) FROM game")))
		db_fail(db, "this service has games, which a restore would overwrite: restore into "
			    "an empty folder or database");
	if (first_number(QUERY(db,
			       "SELECT count(*) FROM pg_stat_activity"
			       " WHERE datname = current_database() AND usename = session_user"
			       " AND application_name = 'turnpost' AND pid <> pg_backend_pid()")))
		db_fail(db, "another turnpost is using this database: stop it first");
	if (schema_applied(db) > schema)
		db_fail(db, "this database was set up by a later version than the backup: restore "
			    "into an empty folder or database, without \"turnpost init\"");
}

static void run_all(struct db *db, struct strings statements)
{
	FOR_EACH (statement, statements)
		db_script(db, *statement);
}

/* Tables then load in any order. Returns the statements that put the keys back, and check them. */
static struct strings drop_foreign_keys(struct db *db)
{
	struct strings additions = {0};
	struct rows rows = QUERY(
		db, "SELECT conrelid::regclass, quote_ident(conname), pg_get_constraintdef(oid)"
		    " FROM pg_constraint WHERE contype = 'f'"
		    " AND conrelid IN (SELECT oid FROM " OUR_RELATIONS ")");

	while (rows_next(&rows)) {
		const char *table = read_text(&rows), *name = read_text(&rows);

		db_script(db,
			  text_format(db->arena, "ALTER TABLE %s DROP CONSTRAINT %s", table, name));
		PUSH(db->arena, additions,
		     text_format(db->arena, "ALTER TABLE %s ADD CONSTRAINT %s %s", table, name,
				 read_text(&rows)));
	}
	return additions;
}

static void load_table(struct db *db, const char *table, FILE *in)
{
	char *row = NULL;
	size_t capacity = 0;
	ssize_t size;

	/* Only a name from our own catalogue ever goes into a statement. */
	if (!strings_contain(tables_with_columns(db), table))
		db_fail(db, "the backup has a table that its schema does not: %s", table);
	/* A migration, or "turnpost init", may have left rows. */
	db_script(db, text_format(db->arena, "TRUNCATE %.*s", (int)strcspn(table, "("), table));
	if (!begin_copy(db, table, "FROM STDIN", PGRES_COPY_IN))
		return;
	while ((size = getline(&row, &capacity, in)) > 0 && !text_equal(row, END_OF_ROWS) &&
	       PQputCopyData(db->connection, row, (int)size) == 1)
		continue;
	PQputCopyEnd(db->connection,
		     size > 0 && text_equal(row, END_OF_ROWS) ? NULL : "the backup ends early");
	free(row);
	end_copy(db);
}

static void load_line(struct db *db, const char *line, FILE *in)
{
	struct strings words = text_words(db->arena, line);
	int64_t last;

	if (text_starts(line, "table "))
		load_table(db, line + strlen("table "), in);
	else if (words.count == 3 && text_equal(words.items[0], "sequence") &&
		 text_number(words.items[2], 0, INT64_MAX / 2, &last))
		QUERY(db, "SELECT setval($1::regclass, $2)", TEXT(words.items[1]),
		      NUMBER(last + ID_GAP + randombytes_uniform(ID_GAP)));
	else if (!text_starts(line, "end "))
		db_fail(db, "the backup has a line that this version cannot read");
}

instant_t dump_load(struct db *db, FILE *in, int64_t schema)
{
	char *line = NULL;
	size_t capacity = 0;

	db_open(db, false);
	use_portable_forms(db);
	schema_migrate(db, 0);
	check_unused(db, schema);
	schema_migrate(db, schema);

	struct strings foreign_keys = drop_foreign_keys(db);

	while (!db->failed && getline(&line, &capacity, in) > 0)
		load_line(db, text_trim(db->arena, line), in);
	free(line);
	if (ferror(in))
		db_fail(db, "the backup could not be read to its end");
	run_all(db, foreign_keys);
	schema_migrate(db, schema_known());
	return db_now(db);
}
