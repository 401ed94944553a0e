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

struct shifting {
	struct db *db;
	const struct time_shift *shift;
	struct ids games; /* none for the tables that a game's lock does not cover */
};

/* The column that names a row's game, in the tables that a game's lock covers. */
static const char *game_column(const char *table)
{
	return text_equal(table, "game") ? "id" : text_equal(table, "member") ? "game_id" : NULL;
}

/* SQL for whether a column lies between $2 and $3, and was not written by the new clock. */
static const char *is_to_move(struct db *db, const char *column)
{
	return text_format(
		db->arena,
		"(%s > to_timestamp($2) AND %s < to_timestamp($3) AND %s NOT BETWEEN"
		" service_now() - interval '2 minutes' AND service_now() AND %s NOT BETWEEN"
		" to_timestamp($4) - interval '2 minutes' AND to_timestamp($4))",
		column, column, column, column);
}

static const char *moved_stamp(struct db *db, const char *column)
{
	return text_format(db->arena,
			   "least(service_now(), %s + make_interval(secs =>"
			   " CASE WHEN %s THEN $1::float8 ELSE 0 END))",
			   column, is_to_move(db, column));
}

static void update(const struct shifting *work, const char *table, const char *change,
		   const char *condition, struct span span)
{
	struct arena *arena = work->db->arena;
	const char *key = game_column(table);

	QUERY(work->db,
	      text_format(arena, "UPDATE %s SET %s WHERE (%s) AND %s", table, change, condition,
			  key ? text_format(arena, "%s IN (SELECT unnest($5::bigint[]))", key)
			      : "$5::text IS NULL"),
	      SECONDS(work->shift->seconds), SECONDS(span.after), SECONDS(span.before),
	      SECONDS(work->shift->noticed_at),
	      key ? array_of_ids(arena, work->games) : TEXT(NULL));
}

static void shift_stamps(const struct shifting *work, const char *table, const char *column)
{
	struct db *db = work->db;

	update(work, table, text_format(db->arena, "%s = %s", column, moved_stamp(db, column)),
	       text_format(db->arena, "%s OR %s > service_now()", is_to_move(db, column), column),
	       work->shift->stamps);
}

static void shift_plans(const struct shifting *work, const char *table, const char *column,
			struct span span)
{
	struct db *db = work->db;
	bool is_deadline = text_equal(table, "game") && text_equal(column, "deadline");

	update(work, table,
	       text_format(db->arena, "%s = %s + make_interval(secs => $1)", column, column),
	       text_format(db->arena, "%s%s", is_to_move(db, column),
			   is_deadline ? " AND paused_at IS NULL" : ""),
	       span);
}

/* In a pause the deadline only says how much time was left, and so goes where paused_at goes. */
static void shift_paused_deadlines(const struct shifting *work)
{
	update(work, "game",
	       text_format(work->db->arena,
			   "deadline = deadline + make_interval(secs =>"
			   " extract(epoch FROM %s - paused_at))",
			   moved_stamp(work->db, "paused_at")),
	       "paused_at IS NOT NULL", work->shift->stamps);
}

static void shift_columns(const struct shifting *work)
{
	struct db *db = work->db;
	struct rows rows = QUERY(
		db, "SELECT quote_ident(relname), quote_ident(attname) FROM pg_attribute"
		    " JOIN pg_class ON pg_class.oid = attrelid WHERE relkind = 'r'"
		    " AND pg_table_is_visible(attrelid)"
		    " AND atttypid = 'timestamptz'::regtype AND NOT attisdropped ORDER BY 1, 2");

	while (rows_next(&rows)) {
		const char *table = read_text(&rows), *column = read_text(&rows);

		if (!game_column(table) != !work->games.count || !is_ours(db, table) ||
		    is_among(db, HISTORY, column))
			continue;
		if (is_among(db, WAITS, column))
			shift_plans(work, table, column, work->shift->waits);
		else if (is_among(db, ANNOUNCED, column))
			shift_plans(work, table, column, work->shift->announced);
		else if (is_among(db, EXPIRIES, column))
			shift_plans(work, table, column, work->shift->expiries);
		else
			shift_stamps(work, table, column);
	}
}

void times_shift_games(struct db *db, const struct time_shift *shift, struct ids games)
{
	struct shifting work = {db, shift, games};

	if (!games.count)
		return;
	shift_paused_deadlines(&work);
	shift_columns(&work);
	/* It is compared with whole seconds, and would outrank a sheet sent in the same one. */
	QUERY(db,
	      "UPDATE member SET sheet_written_at = date_trunc('second', sheet_written_at)"
	      " WHERE sheet_written_at IS NOT NULL AND game_id IN (SELECT unnest($1::bigint[]))",
	      array_of_ids(db->arena, games));
}

void times_shift_rest(struct db *db, const struct time_shift *shift)
{
	shift_columns(&(struct shifting){db, shift});
}
