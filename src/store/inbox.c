#include "store/inbox.h"

#include "store/query.h"

#define LARGE_MESSAGE ((size_t)256 * 1024)
#define TAKEN_AT_ONCE 8

int64_t inbox_add(struct db *db, const struct inbox_row *row)
{
	db_open(db, false);
	/* The scheduler takes this lock too, and so misses no message that is being committed. */
	QUERY(db, "SELECT pg_advisory_xact_lock_shared(hashtext('turnpost arrivals'))");
	db_notify(db, CHANNEL_INBOX);
	db->is_bloated |= row->size > LARGE_MESSAGE;

	struct rows added = QUERY(
		db,
		"INSERT INTO inbox (arrived_at, recipient, sender, raw, oversized)"
		" VALUES (least(to_timestamp($1), service_now()), $2, $3, $4, $5) RETURNING id",
		TIME(row->arrived_at), TEXT(row->recipient), TEXT(row->sender),
		BYTES(row->size ? row->raw : "", row->size), FLAG(row->oversized));

	return db_commit(db) ? first_number(added) : 0;
}

struct inbox_rows inbox_take_earliest(struct db *db)
{
	struct inbox_rows taken = {0};

	PRECEDE(db, "SELECT pg_advisory_lock(hashtext('turnpost judge'))");
	db_prepare_to_claim(db);

	struct rows rows = QUERY(
		db,
		"WITH taken AS (UPDATE inbox SET attempts = attempts + 1 WHERE id = ANY (ARRAY (SELECT id FROM"
		"  (SELECT id, row_number() OVER queue = 1"
		"    OR bool_and(attempts = 0 AND octet_length(raw) <= $2::integer) OVER queue AS goes"
		"   FROM inbox WHERE outcome IS NULL WINDOW queue AS (ORDER BY arrived_at, id)"
		"   ORDER BY arrived_at, id LIMIT $1) AS earliest WHERE goes))"
		" RETURNING *)"
		" SELECT id, date_part('epoch', arrived_at), recipient, sender, raw, oversized, attempts"
		" FROM taken ORDER BY arrived_at, id",
		NUMBER(TAKEN_AT_ONCE), NUMBER(LARGE_MESSAGE / TAKEN_AT_ONCE));

	while (rows_next(&rows)) {
		struct inbox_row row = {read_number(&rows)};

		row.arrived_at = read_time(&rows);
		row.recipient = read_text(&rows);
		row.sender = read_text(&rows);
		row.raw = read_bytes(&rows, &row.size);
		row.oversized = read_flag(&rows);
		row.attempts = (int)read_number(&rows);
		db->is_bloated |= row.size > LARGE_MESSAGE;
		PUSH(db->arena, taken, row);
	}
	return taken;
}

void inbox_step_down(struct db *db)
{
	QUERY(db, "SELECT pg_advisory_unlock(hashtext('turnpost judge'))");
}

void inbox_excuse(struct db *db, struct ids ids)
{
	QUERY(db, "UPDATE inbox SET attempts = attempts - 1 WHERE id = ANY ($1::bigint[])",
	      array_of_ids(db->arena, ids));
}

void inbox_settle(struct db *db, int64_t id, const struct received *received)
{
	struct buffer answer = {db->arena};

	messages_put(&answer, NULL, received->answer);
	UPDATE(db, "inbox", "outcome, author, typed, answer, member_id", ID(id),
	       TEXT(received->outcome), TEXT(received->from), TEXT(received->typed),
	       TEXT(buffer_text(&answer)), ID(received->member_id));
}

void inbox_wake_scheduler(struct db *db)
{
	/* It can be waiting for a message only if a game is due. */
	QUERY(db,
	      "SELECT pg_notify($1, '')"
	      " WHERE (SELECT min(due_at) FROM game) < service_now() + interval '1 second'",
	      TEXT(channel_name(CHANNEL_CLOCK)));
}

bool inbox_is_settled(struct db *db, int64_t id)
{
	return first_number(
		QUERY(db, "SELECT 1 FROM inbox WHERE id = $1 AND outcome IS NOT NULL", ID(id)));
}
