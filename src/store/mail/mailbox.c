#include "store/mail/mailbox.h"

#include "store/db/query.h"

/* Queries on noted messages take the folder as their first three parameters. */
#define IN_FOLDER "address = $1 AND place = $2 AND uid_validity = $3"
#define FOLDER_OF(cursor)                                                                          \
	TEXT((cursor)->address), TEXT((cursor)->place), NUMBER((cursor)->uid_validity)

static const char *const lock_names[] = {
	[MAILBOX_POLLING] = "turnpost mailbox",
	[MAILBOX_CHORES] = "turnpost mailbox chores",
};

static const char *const purpose_names[] = {
	[FOLDER_INBOX] = "inbox", [FOLDER_JUNK] = "junk",   [FOLDER_REPLIES] = "replies",
	[FOLDER_SENT] = "sent",   [FOLDER_TRASH] = "trash",
};

bool mailbox_try_lock(struct db *db, enum mailbox_work work)
{
	return first_number(QUERY(db, "SELECT pg_try_advisory_lock(hashtext($1))::integer",
				  TEXT(lock_names[work])));
}

void mailbox_unlock(struct db *db, enum mailbox_work work)
{
	QUERY(db, "SELECT pg_advisory_unlock(hashtext($1))", TEXT(lock_names[work]));
}

struct mailbox mailbox_load(struct db *db, const char *address)
{
	struct mailbox mailbox = {address};

	mailbox.is_new = first_number(QUERY(
		db, "INSERT INTO mailbox (address) VALUES ($1) ON CONFLICT DO NOTHING RETURNING 1",
		TEXT(address)));

	struct rows rows =
		QUERY(db,
		      "SELECT extract(epoch FROM noted_at), extract(epoch FROM read_until)"
		      " FROM mailbox WHERE address = $1",
		      TEXT(address));

	if (rows_next(&rows)) {
		mailbox.noted_at = read_time(&rows);
		mailbox.read_until = read_time(&rows);
	}
	return mailbox;
}

void mailbox_note_poll(struct db *db, const char *address, instant_t begun_at)
{
	QUERY(db, "UPDATE mailbox SET read_until = to_timestamp($2) WHERE address = $1",
	      TEXT(address), TIME(begun_at));
}

struct mailbox_cursor mailbox_cursor_load(struct db *db, const char *address,
					  enum folder_purpose purpose)
{
	struct mailbox_cursor cursor = {address, purpose};
	struct rows rows = QUERY(
		db,
		"SELECT place, uid_validity, last_uid, renumbered_through, extract(epoch FROM since)"
		" FROM mailbox_folder WHERE address = $1 AND purpose = $2",
		TEXT(address), TEXT(purpose_names[purpose]));

	if (rows_next(&rows)) {
		cursor.place = read_text(&rows);
		cursor.uid_validity = read_number(&rows);
		cursor.last_uid = read_number(&rows);
		cursor.renumbered_through = read_number(&rows);
		cursor.since = read_time(&rows);
	}
	return cursor;
}

void mailbox_cursor_save(struct db *db, const struct mailbox_cursor *cursor)
{
	QUERY(db,
	      "INSERT INTO mailbox_folder"
	      " (address, place, uid_validity, purpose, last_uid, renumbered_through, since)"
	      " VALUES ($1, $2, $3, $4, $5, $6, to_timestamp($7)) ON CONFLICT (address, purpose)"
	      " DO UPDATE SET place = $2, uid_validity = $3, last_uid = $5, renumbered_through = $6,"
	      " since = to_timestamp($7)",
	      FOLDER_OF(cursor), TEXT(purpose_names[cursor->purpose]), NUMBER(cursor->last_uid),
	      NUMBER(cursor->renumbered_through), TIME(cursor->since));
}

static void note_message(struct db *db, const struct mailbox_cursor *cursor, int64_t uid,
			 int64_t inbox_id, int64_t seconds)
{
	QUERY(db,
	      "INSERT INTO mailbox_message (address, place, uid_validity, uid, inbox_id, due_at)"
	      " VALUES ($1, $2, $3, $4, $5, service_now() + make_interval(secs => $6))"
	      " ON CONFLICT (address, place, uid_validity, uid)"
	      " DO UPDATE SET inbox_id = excluded.inbox_id, due_at = excluded.due_at",
	      FOLDER_OF(cursor), NUMBER(uid), ID(inbox_id), NUMBER(seconds));
}

void mailbox_put_off(struct db *db, const struct mailbox_cursor *cursor, int64_t uid,
		     int64_t seconds)
{
	note_message(db, cursor, uid, 0, seconds);
}

void mailbox_note_taken(struct db *db, const struct mailbox_cursor *cursor, int64_t uid,
			int64_t inbox_id)
{
	note_message(db, cursor, uid, inbox_id, 0);
}

struct ids mailbox_find_put_off(struct db *db, const struct mailbox_cursor *cursor, int most)
{
	/* A time that is far ahead was noted by a clock that has since been put right. */
	return read_ids(
		QUERY(db,
		      "SELECT uid FROM mailbox_message WHERE " IN_FOLDER " AND inbox_id IS NULL"
		      " AND due_at NOT BETWEEN service_now() AND service_now() + interval '1 hour'"
		      " ORDER BY uid LIMIT $4",
		      FOLDER_OF(cursor), NUMBER(most)));
}

struct ids mailbox_find_judged(struct db *db, const struct mailbox_cursor *cursor, int most)
{
	return read_ids(
		QUERY(db,
		      "SELECT uid FROM mailbox_message WHERE " IN_FOLDER " AND inbox_id IS NOT NULL"
		      " AND NOT EXISTS (SELECT FROM inbox WHERE id = inbox_id AND outcome IS NULL)"
		      " ORDER BY uid LIMIT $4",
		      FOLDER_OF(cursor), NUMBER(most)));
}

bool mailbox_has_more_to_file(struct db *db, const char *address)
{
	return first_number(QUERY(
		db,
		"SELECT 1 FROM mailbox_message WHERE address = $1 AND inbox_id IS NOT NULL"
		" AND due_at BETWEEN service_now() - interval '1 minute' AND service_now() LIMIT 1",
		TEXT(address)));
}

void mailbox_forget_messages(struct db *db, const struct mailbox_cursor *cursor, struct ids uids)
{
	QUERY(db, "DELETE FROM mailbox_message WHERE " IN_FOLDER " AND uid = ANY ($4::bigint[])",
	      FOLDER_OF(cursor), array_of_ids(db->arena, uids));
}

void mailbox_forget_folder(struct db *db, const struct mailbox_cursor *cursor)
{
	QUERY(db, "DELETE FROM mailbox_message WHERE " IN_FOLDER, FOLDER_OF(cursor));
}

instant_t mailbox_oldest_open_phase(struct db *db, instant_t otherwise)
{
	return first_time(QUERY(db,
				"SELECT extract(epoch FROM least(min(opened_at), to_timestamp($1)))"
				" FROM game WHERE stage = 'running'",
				TIME(otherwise)));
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
