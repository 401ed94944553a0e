#include "store/db/schema.h"

#include <stdlib.h>
#include <string.h>

#include "base/assets.h"
#include "store/db/query.h"

#define MIGRATION_FOLDER "sql/"

static int64_t migration_number(const struct asset *asset)
{
	return text_starts(asset->path, MIGRATION_FOLDER)
		       ? strtol(asset->path + strlen(MIGRATION_FOLDER), NULL, 10)
		       : 0;
}

int64_t schema_known(void)
{
	int64_t known = 0;

	for (const struct asset *asset = assets; asset->path; asset++)
		if (migration_number(asset) > known)
			known = migration_number(asset);
	return known;
}

int64_t schema_applied(struct db *db)
{
	return first_number(QUERY(db, "SELECT max(number) FROM migration"));
}

static void check_encoding(struct db *db)
{
	const char *encoding = PQparameterStatus(db->connection, "server_encoding");

	if (!text_equal(encoding, "UTF8") && !text_equal(encoding, "SQL_ASCII"))
		db_fail(db, "the database cannot hold every player's text: create it with "
			    "ENCODING 'UTF8'");
}

void schema_migrate(struct db *db, int64_t through)
{
	check_encoding(db);
	QUERY(db, "SELECT pg_advisory_xact_lock(hashtext('turnpost schema'))");
	QUERY(db, "CREATE TABLE IF NOT EXISTS migration (number integer PRIMARY KEY,"
		  " applied_at timestamptz NOT NULL DEFAULT now())");

	int64_t applied = schema_applied(db);

	for (const struct asset *asset = assets; asset->path; asset++) {
		int64_t number = migration_number(asset);

		if (number > applied && number <= through) {
			db_script(db, asset->bytes);
			QUERY(db, "INSERT INTO migration (number) VALUES ($1)", NUMBER(number));
		}
	}
	if (applied > schema_known())
		db_fail(db,
			"the database is from a newer Turnpost (schema %ld; this one knows %ld): "
			"upgrade the program",
			(long)applied, (long)schema_known());
}

static void check_secret(struct db *db, const char *fingerprint)
{
	QUERY(db, "INSERT INTO service (secret_fingerprint) VALUES ($1) ON CONFLICT DO NOTHING",
	      TEXT(fingerprint));
	if (!first_number(QUERY(db, "SELECT count(*) FROM service WHERE secret_fingerprint = $1",
				TEXT(fingerprint))))
		db_fail(db, "the database was made with another secret.key, and the reply keys "
			    "already sent need it: copy that file into this folder");
}

bool schema_prepare(struct pool *pool, const char *secret_fingerprint)
{
	struct arena *arena = arena_new();
	struct db *db = db_borrow(pool, arena);

	db_open(db, false);
	schema_migrate(db, schema_known());
	check_secret(db, secret_fingerprint);

	bool prepared = db_commit(db);

	arena_free(arena);
	return prepared;
}
