#include "store/mailbox.h"

#include "store/query.h"

bool mailbox_try_lock(struct db *db)
{
	return first_number(
		QUERY(db, "SELECT pg_try_advisory_lock(hashtext('turnpost mailbox'))::integer"));
}

void mailbox_unlock(struct db *db)
{
	QUERY(db, "SELECT pg_advisory_unlock(hashtext('turnpost mailbox'))");
}

bool mailbox_load(struct db *db, const char *address, struct mailbox_cursor *cursor)
{
	bool is_new = first_number(QUERY(
		db, "INSERT INTO mailbox (address) VALUES ($1) ON CONFLICT DO NOTHING RETURNING 1",
		TEXT(address)));
	struct rows rows = QUERY(db,
				 "SELECT place, extract(epoch FROM noted_at),"
				 " extract(epoch FROM read_until), uid_validity, last_uid,"
				 " renumbered_through FROM mailbox WHERE address = $1",
				 TEXT(address));

	*cursor = (struct mailbox_cursor){address};
	if (!rows_next(&rows))
		return false;
	cursor->place = read_text(&rows);
	cursor->noted_at = read_time(&rows);
	cursor->read_until = read_time(&rows);
	cursor->uid_validity = read_number(&rows);
	cursor->last_uid = read_number(&rows);
	cursor->renumbered_through = read_number(&rows);
	return is_new;
}

void mailbox_save(struct db *db, const struct mailbox_cursor *cursor)
{
	QUERY(db,
	      "UPDATE mailbox SET place = $2, read_until = to_timestamp($3), uid_validity = $4,"
	      " last_uid = $5, renumbered_through = $6 WHERE address = $1",
	      TEXT(cursor->address), TEXT(cursor->place), TIME(cursor->read_until),
	      NUMBER(cursor->uid_validity), NUMBER(cursor->last_uid),
	      NUMBER(cursor->renumbered_through));
}

double mailbox_seconds_to_need(struct db *db, double otherwise)
{
	struct rows rows =
		QUERY(db, "SELECT extract(epoch FROM due_at - service_now()) FROM game"
			  " WHERE due_at > (SELECT coalesce(polled_through, 'epoch') FROM service)"
			  " ORDER BY due_at LIMIT 1");
	double seconds = rows_next(&rows) ? read_time(&rows) : otherwise;

	return seconds < otherwise ? seconds : otherwise;
}

struct strings mailbox_beginnings(struct db *db, instant_t since)
{
	struct strings beginnings = {0};
	struct rows rows =
		QUERY(db,
		      "SELECT substring(raw FOR 65536) FROM (SELECT raw, arrived_at FROM inbox"
		      " ORDER BY id DESC LIMIT 200) AS latest WHERE arrived_at >= to_timestamp($1)",
		      TIME(since));

	while (rows_next(&rows)) {
		size_t size;
		const char *bytes = read_bytes(&rows, &size);

		PUSH(db->arena, beginnings, text_clean(db->arena, bytes, size));
	}
	return beginnings;
}
