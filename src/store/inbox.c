#include "store/inbox.h"

#include "store/query.h"

#define LARGE_MESSAGE ((size_t)256 * 1024)

int64_t inbox_add(struct db *db, const struct inbox_row *row)
{
	/* The scheduler takes this lock too, so it never misses a message that is being committed.
	 */
	QUERY(db, "SELECT pg_advisory_xact_lock_shared(hashtext('turnpost arrivals'))");
	db_notify(db, CHANNEL_INBOX);
	db->is_bloated |= row->size > LARGE_MESSAGE;
	return first_number(QUERY(
		db,
		"INSERT INTO inbox (arrived_at, recipient, sender, raw, oversized)"
		" VALUES (least(to_timestamp($1), service_now()), $2, $3, $4, $5) RETURNING id",
		TIME(row->arrived_at), TEXT(row->recipient), TEXT(row->sender),
		BYTES(row->size ? row->raw : "", row->size), FLAG(row->oversized)));
}

bool inbox_take_earliest(struct db *db, struct inbox_row *row)
{
	db_precede(db, "SELECT pg_advisory_lock(hashtext('turnpost judge'))");
	db_prepare_to_claim(db);

	struct rows rows = QUERY(
		db,
		"UPDATE inbox SET attempts = attempts + 1 WHERE id ="
		" (SELECT id FROM inbox WHERE outcome IS NULL ORDER BY arrived_at, id LIMIT 1)"
		" RETURNING id, extract(epoch FROM arrived_at), recipient, sender, raw, oversized,"
		" attempts");

	if (!rows_next(&rows))
		return false;
	row->id = read_number(&rows);
	row->arrived_at = read_time(&rows);
	row->recipient = read_text(&rows);
	row->sender = read_text(&rows);
	row->raw = read_bytes(&rows, &row->size);
	row->oversized = read_flag(&rows);
	row->attempts = (int)read_number(&rows);
	db->is_bloated |= row->size > LARGE_MESSAGE;
	return true;
}

void inbox_step_down(struct db *db)
{
	QUERY(db, "SELECT pg_advisory_unlock(hashtext('turnpost judge'))");
}

void inbox_excuse(struct db *db, int64_t id)
{
	QUERY(db, "UPDATE inbox SET attempts = attempts - 1 WHERE id = $1", ID(id));
}

void inbox_settle(struct db *db, int64_t id, const struct received *received, const char *token)
{
	/* A key from before a restore can name a member that there is no row for. */
	QUERY(db,
	      "UPDATE inbox SET outcome = $2, author = $3, typed = $4, answer = $5,"
	      " member_id = coalesce((SELECT id FROM member WHERE id = $6::bigint),"
	      "  (SELECT member_id FROM outbox WHERE token = $7)) WHERE id = $1",
	      ID(id), TEXT(received->outcome), TEXT(received->from), TEXT(received->typed),
	      TEXT(json_write(db->arena, json_in(db->arena, messages_to_json(received->answer)))),
	      ID(received->member_id), TEXT(token));
	/* The scheduler can be waiting for this message only if a game is due. */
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
