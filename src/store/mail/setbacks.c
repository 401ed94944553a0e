#include "store/mail/setbacks.h"

#include "store/db/query.h"
#include "store/mail/outbox.h"

struct evidence setback_note(struct db *db, int64_t id, enum suspect suspect)
{
	static const char *const names[] = {"recipient", "letter", "service"};
	struct evidence evidence = {0};
	/* The minute leaves out mail that was already on its way when the trouble began. */
	struct rows rows = QUERY(
		db,
		"UPDATE outbox AS own SET suspect = $2,"
		" is_proven = is_proven AND suspect IS NOT DISTINCT FROM $2,"
		" refused_since = CASE WHEN suspect = $2 THEN refused_since ELSE service_now() END"
		" WHERE id = $1 RETURNING extract(epoch FROM service_now() - refused_since),"
		" (SELECT bouncing FROM person WHERE id = own.person_id),"
		" EXISTS (SELECT FROM outbox WHERE outcome = 'sent' AND done_at > own.queued_at"
		"  AND person_id <> own.person_id),"
		" (SELECT count(DISTINCT person_id) FROM outbox WHERE outcome = 'sent'"
		"  AND done_at > own.refused_since + interval '1 minute'"
		"  AND person_id <> own.person_id),"
		" (SELECT count(DISTINCT person_id) FROM outbox JOIN person ON person.id = person_id"
		"  WHERE outcome IS NULL AND attempts > 0 AND suspect <> 'letter' AND NOT is_proven"
		"  AND member_id IS NOT NULL AND NOT bouncing AND person_id <> own.person_id),"
		" EXISTS (SELECT FROM outbox WHERE person_id = own.person_id AND about_id = own.id"
		"  AND member_id = own.member_id AND outcome IS NOT NULL)",
		ID(id), TEXT(names[suspect]));

	if (rows_next(&rows)) {
		evidence.seconds_refused = read_time(&rows);
		evidence.is_known_to_bounce = read_flag(&rows);
		evidence.others_passed_since_queued = read_flag(&rows);
		evidence.readers_served = read_number(&rows);
		evidence.readers_refused = read_number(&rows);
		evidence.stand_in_is_done = read_flag(&rows);
	}
	return evidence;
}

void setback_prove(struct db *db, int64_t id)
{
	QUERY(db, "UPDATE outbox SET is_proven = true WHERE id = $1", ID(id));
}

void setback_yield(struct db *db, int64_t id)
{
	QUERY(db, "UPDATE outbox SET yields = true WHERE id = $1", ID(id));
}

static struct undelivered read_undelivered(struct rows *rows)
{
	struct undelivered letter;

	letter.id = read_number(rows);
	letter.member_id = read_number(rows);
	letter.is_turn = read_flag(rows);
	return letter;
}

struct undelivered_list setback_take_unreported(struct db *db, int64_t person_id)
{
	struct undelivered_list list = {0};
	struct rows rows = QUERY(db,
				 "UPDATE outbox SET is_reported = true WHERE person_id = $1"
				 " AND outcome IS NULL AND kind = 'turn' AND about_id IS NULL"
				 " AND NOT is_reported RETURNING id, member_id, true",
				 ID(person_id));

	while (rows_next(&rows))
		PUSH(db->arena, list, read_undelivered(&rows));
	return list;
}

void setback_add_stand_in(struct db *db, int64_t about_id, const struct letter *letter)
{
	QUERY(db,
	      "INSERT INTO outbox"
	      " (person_id, member_id, kind, to_stranger, queued_at, about_id, token, letter,"
	      " need, game_id, caused_by)"
	      " SELECT person_id, member_id, kind, to_stranger, queued_at, id, $2, $3,"
	      " need, game_id, caused_by"
	      " FROM outbox AS own WHERE id = $1 AND NOT EXISTS (SELECT FROM outbox"
	      "  WHERE person_id = own.person_id AND member_id = own.member_id AND about_id = $1)",
	      ID(about_id), TEXT(outbox_new_token(db)), TEXT(letter_write(db->arena, letter)));
	db_notify(db, CHANNEL_OUTBOX);
}

void setback_add_report(struct db *db, int64_t about_id, int64_t person_id, int64_t member_id,
			const struct letter *letter)
{
	QUERY(db,
	      "INSERT INTO outbox (person_id, member_id, kind, to_stranger, about_id, token, letter,"
	      " need, game_id) SELECT $1, $2, $3, false, id, $5, $6, 'receipt', game_id"
	      " FROM outbox WHERE id = $4",
	      ID(person_id), ID(member_id), TEXT(letter_kind_name(letter->kind)), ID(about_id),
	      TEXT(outbox_new_token(db)), TEXT(letter_write(db->arena, letter)));
	db_notify(db, CHANNEL_OUTBOX);
}

bool setback_find_returned(struct db *db, const char *token, instant_t noticed_at,
			   struct returned_letter *returned)
{
	/* The provider's clock may differ from ours, and its notice may overtake our own note. */
	struct rows rows = QUERY(
		db,
		"SELECT id, member_id, kind = 'turn', returns, to_stranger FROM outbox"
		" WHERE token = $1 AND (leased_by IS NOT NULL OR (outcome = 'sent' AND to_timestamp($2)"
		"  BETWEEN done_at - interval '10 minutes' AND done_at + interval '6 hours'))"
		" FOR UPDATE",
		TEXT(token), TIME(noticed_at));

	if (!rows_next(&rows))
		return false;
	returned->letter = read_undelivered(&rows);
	returned->returns = (int)read_number(&rows);
	returned->to_stranger = read_flag(&rows);
	return true;
}

void setback_requeue(struct db *db, int64_t id, int64_t seconds, const char *trouble)
{
	QUERY(db,
	      "UPDATE outbox SET outcome = NULL, done_at = NULL, leased_by = NULL, yields = true,"
	      " suspect = NULL, is_proven = false, returns = returns + 1, trouble = $3,"
	      " due_at = service_now() + make_interval(secs => $2) WHERE id = $1",
	      ID(id), NUMBER(seconds), TEXT(trouble));
}

void setback_abandon(struct db *db, int64_t id, const char *trouble)
{
	QUERY(db,
	      "UPDATE outbox SET outcome = 'refused', done_at = service_now(), leased_by = NULL,"
	      " suspect = 'service', trouble = $2 WHERE id = $1",
	      ID(id), TEXT(trouble));
}
