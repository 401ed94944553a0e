#include "store/service/time_shift.h"

#include <string.h>

#include "base/assets.h"
#include "store/db/query.h"

/*
 * Columns are found in the catalogue, so that none is forgotten, and known by their names. Any that
 * is not listed here is a stamp.
 */
#define WAITS "due_at bots_due_at settles_at digest_at talk_due_at"
#define ANNOUNCED "deadline remind_at resumes_at away_until"
#define EXPIRIES "expires_at"
/* These are only shown, and nothing is reckoned from them. */
#define HISTORY "at created_at restored_from"

static bool is_among(struct db *db, const char *names, const char *column)
{
	return strings_contain(text_words(db->arena, names), column);
}

/* An operator's database may hold other tables too. */
static bool is_ours(struct db *db, const char *table)
{
	const char *creation = text_format(db->arena, "CREATE TABLE %s (", table);

	for (const struct asset *asset = assets; asset->path; asset++)
		if (text_starts(asset->path, "sql/") && strstr(asset->bytes, creation))
			return true;
	return false;
}

/* SQL for whether a column lies between $2 and $3, and was not written by the new clock. */
static const char *is_to_move(struct db *db, const char *column)
{
	return text_format(db->arena,
			   "(%s > to_timestamp($2) AND %s < to_timestamp($3) AND %s NOT BETWEEN"
			   " service_now() - interval '2 minutes' AND service_now())",
			   column, column, column);
}

static const char *moved_stamp(struct db *db, const char *column)
{
	return text_format(db->arena,
			   "least(service_now(), %s + make_interval(secs =>"
			   " CASE WHEN %s THEN $1::float8 ELSE 0 END))",
			   column, is_to_move(db, column));
}

static void update(struct db *db, const char *sql, double seconds, struct span span)
{
	QUERY(db, sql, SECONDS(seconds), SECONDS(span.after), SECONDS(span.before));
}

static void shift_stamps(struct db *db, const char *table, const char *column,
			 const struct time_shift *shift)
{
	update(db,
	       text_format(db->arena, "UPDATE %s SET %s = %s WHERE %s OR %s > service_now()", table,
			   column, moved_stamp(db, column), is_to_move(db, column), column),
	       shift->seconds, shift->stamps);
}

static void shift_plans(struct db *db, const char *table, const char *column, double seconds,
			struct span span)
{
	bool is_deadline = text_equal(table, "game") && text_equal(column, "deadline");

	update(db,
	       text_format(db->arena,
			   "UPDATE %s SET %s = %s + make_interval(secs => $1) WHERE %s%s", table,
			   column, column, is_to_move(db, column),
			   is_deadline ? " AND paused_at IS NULL" : ""),
	       seconds, span);
}

/* In a pause the deadline only says how much time was left, and so goes where paused_at goes. */
static void shift_paused_deadlines(struct db *db, const struct time_shift *shift)
{
	update(db,
	       text_format(db->arena,
			   "UPDATE game SET deadline = deadline + make_interval(secs =>"
			   " extract(epoch FROM %s - paused_at)) WHERE paused_at IS NOT NULL",
			   moved_stamp(db, "paused_at")),
	       shift->seconds, shift->stamps);
}

void times_shift(struct db *db, const struct time_shift *shift)
{
	struct rows rows = QUERY(
		db, "SELECT quote_ident(relname), quote_ident(attname) FROM pg_attribute"
		    " JOIN pg_class ON pg_class.oid = attrelid WHERE relkind = 'r'"
		    " AND pg_table_is_visible(attrelid)"
		    " AND atttypid = 'timestamptz'::regtype AND NOT attisdropped ORDER BY 1, 2");

	shift_paused_deadlines(db, shift);
	while (rows_next(&rows)) {
		const char *table = read_text(&rows), *column = read_text(&rows);

		if (!is_ours(db, table) || is_among(db, HISTORY, column))
			continue;
		if (is_among(db, WAITS, column))
			shift_plans(db, table, column, shift->seconds, shift->waits);
		else if (is_among(db, ANNOUNCED, column))
			shift_plans(db, table, column, shift->seconds, shift->announced);
		else if (is_among(db, EXPIRIES, column))
			shift_plans(db, table, column, shift->seconds, shift->expiries);
		else
			shift_stamps(db, table, column, shift);
	}
	/* It is compared with whole seconds, and would outrank a sheet sent in the same one. */
	QUERY(db, "UPDATE member SET sheet_written_at = date_trunc('second', sheet_written_at)"
		  " WHERE sheet_written_at IS NOT NULL");
}
