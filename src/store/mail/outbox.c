#include "store/mail/outbox.h"

#include <sodium.h>

#include "model/letter_merging.h"
#include "model/news_size.h"
#include "store/db/query.h"

#define SHORTEST_WAIT 0.02

const char *const need_names[] = {"extra", "talk", "invitation", "receipt", "turn", NULL};

const char *outbox_new_token(struct db *db)
{
	unsigned char token[10];

	randombytes_buf(token, sizeof token);
	return text_hex(db->arena, token, sizeof token);
}

void outbox_add(struct db *db, struct posting posting, const struct letter *letter)
{
	struct letter bounded = *letter;

	bounded.news_left_out += news_trim(db->arena, &bounded.news, NEWS_ROOM);
	INSERT(db, "outbox",
	       "person_id, member_id, need, game_id, caused_by, to_stranger, kind, token, letter,"
	       " merge_key",
	       ID(posting.person_id), ID(posting.member_id), TEXT(need_names[posting.need]),
	       ID(posting.game_id), ID(posting.caused_by), FLAG(posting.to_stranger),
	       TEXT(letter_kind_name(letter->kind)), TEXT(outbox_new_token(db)),
	       TEXT(letter_write(db->arena, &bounded)), TEXT(letter_merge_key(db->arena, letter)));
	db_notify(db, CHANNEL_OUTBOX);
}

struct answers_given outbox_answers_this_hour(struct db *db, int64_t person_id, int64_t member_id)
{
	struct answers_given given = {0};
	struct rows rows = QUERY_AHEAD(
		db,
		"SELECT count(*), bool_or(kind = 'last-answer') FROM outbox WHERE person_id = $1"
		" AND queued_at > (SELECT service_now() - interval '1 hour')"
		" AND member_id IS NOT DISTINCT FROM $2 AND kind IN ('answer', 'last-answer')",
		ID(person_id), ID(member_id));

	if (rows_next(&rows)) {
		given.count = read_number(&rows);
		given.has_last = read_flag(&rows);
	}
	return given;
}

int64_t outbox_count_to_strangers(struct db *db, int64_t person_id, int64_t inviter_id)
{
	return first_number(QUERY(db,
				  "SELECT count(*) FROM outbox WHERE to_stranger"
				  " AND queued_at > (SELECT service_now() - interval '24 hours')"
				  " AND person_id = coalesce($1, person_id)"
				  " AND CASE WHEN $2::bigint IS NULL THEN kind <> 'invitation'"
				  " ELSE kind = 'invitation' AND caused_by = $2 END",
				  ID(person_id), ID(inviter_id)));
}

int64_t outbox_count_sent(struct db *db)
{
	return first_number(
		QUERY(db, "SELECT (SELECT count(*) FROM outbox WHERE outcome = 'sent'"
			  " AND done_at > (SELECT service_now() - interval '24 hours'))"
			  " + (SELECT count(*) FROM outbox, pg_stat_get_activity(leased_by)"
			  " WHERE outcome IS NULL AND attempts > 0 AND leased_by IS NOT NULL)"));
}

void outbox_note_quota(struct db *db, int64_t quota)
{
	QUERY(db, "UPDATE service SET daily_quota = $1 WHERE daily_quota <> $1", NUMBER(quota));
	QUERY(db, "UPDATE outbox SET due_at = queued_at WHERE outcome IS NULL AND is_held"
		  " AND leased_by IS NULL AND attempts = 0");
}

void outbox_lock_quota(struct db *db)
{
	QUERY(db, "SELECT pg_advisory_lock(hashtext('turnpost quota'))");
}

void outbox_unlock_quota(struct db *db)
{
	QUERY(db, "SELECT pg_advisory_unlock(hashtext('turnpost quota'))");
}

#define SAME_READER                                                                                \
	"other.person_id = leased.person_id AND other.outcome IS NULL AND other.attempts = 0"      \
	" AND other.member_id IS NOT DISTINCT FROM leased.member_id"

bool outbox_lease(struct db *db, struct outbox_choice choice, int64_t seconds,
		  struct outbox_row *row)
{
	/*
	 * A letter that is wanted soon lends its place to its reader's oldest, or else a backlog of
	 * turn mail behind receipts would be searched through for every letter.
	 * BETWEEN and coalesce rule out the wrong indexes.
	 */
	const char *sql = text_format(
		db->arena,
		"WITH leased AS (UPDATE outbox SET attempts = attempts + 1,"
		"  leased_by = pg_backend_pid(), due_at = service_now() + make_interval(secs => $2)"
		" WHERE id = (SELECT oldest.id FROM"
		"  (SELECT id, person_id, yields FROM outbox"
		"   WHERE outcome IS NULL"
		"   ORDER BY %s kind = 'turn' DESC, id) AS wanted,"
		"  LATERAL (SELECT id FROM outbox WHERE id = CASE WHEN wanted.yields THEN wanted.id"
		"   ELSE (SELECT id FROM outbox"
		"    WHERE outcome IS NULL AND NOT yields"
		"    AND person_id BETWEEN wanted.person_id AND wanted.person_id"
		"    ORDER BY person_id, id LIMIT 1) END"
		"   AND coalesce(outcome, '') = '' AND (attempts = 0 OR NOT $3)"
		"   AND (id = wanted.id OR NOT $1)"
		"   AND (due_at <= (SELECT service_now()) OR (leased_by IS NOT NULL"
		"    AND NOT EXISTS (SELECT FROM pg_stat_get_activity(leased_by))))"
		"   FOR UPDATE SKIP LOCKED) AS oldest LIMIT 1)"
		" RETURNING *)"
		" SELECT leased.id, leased.person_id, member_id, address, language, token, letter,"
		" extract(epoch FROM queued_at), attempts, key_generation,"
		" standing <> 'active' OR (is_held AND need = 'extra' AND merge_key IS NULL"
		"  AND kind = 'answer' AND queued_at < (SELECT service_now() - interval '1 day'))"
		" OR (about_id IS NOT NULL AND (SELECT outcome = 'sent'"
		"  FROM outbox AS other WHERE other.id = leased.about_id)),"
		" kind = 'talk', kind = 'turn', about_id IS NOT NULL,"
		" EXISTS (SELECT FROM outage WHERE cause = 'sending' AND ended_at IS NULL), need,"
		" EXISTS (SELECT FROM outbox AS other WHERE " SAME_READER
		" AND other.id < leased.id"
		"  AND other.is_held),"
		" CASE WHEN queued_at < (SELECT service_now() - interval '1 minute') THEN"
		"  EXISTS (SELECT FROM outbox AS other WHERE " SAME_READER
		" AND other.id > leased.id"
		"  AND other.merge_key = leased.merge_key AND NOT other.is_held) END"
		" FROM leased JOIN person ON person.id = leased.person_id"
		" LEFT JOIN member ON member.id = member_id",
		choice.in_rotation ? "due_at," : "");

	db_prepare_to_claim(db);

	struct rows rows = QUERY(db, sql, FLAG(choice.in_rotation), NUMBER(seconds),
				 FLAG(choice.untried_only));

	if (!rows_next(&rows))
		return false;
	row->id = read_number(&rows);
	row->person_id = read_number(&rows);
	row->member_id = read_number(&rows);
	row->address = read_text(&rows);
	row->language = read_text(&rows);
	row->token = read_text(&rows);
	row->letter = read_text(&rows);
	row->queued_at = read_time(&rows);
	row->attempts = (int)read_number(&rows);
	row->key_generation = (int)read_number(&rows);
	row->is_void = read_flag(&rows);
	row->is_talk = read_flag(&rows);
	row->is_turn = read_flag(&rows);
	row->is_about_another = read_flag(&rows);
	row->sending_has_stopped = read_flag(&rows);
	row->need = read_choice(&rows, need_names);
	row->follows_held = read_flag(&rows);
	row->is_superseded = read_flag(&rows);
	return true;
}

void outbox_finish(struct db *db, int64_t id, enum outbox_outcome outcome, const char *trouble)
{
	static const char *const names[] = {"sent", "refused", "void"};

	/* The lease is gone if the provider has already sent the letter back. */
	PRECEDE(db,
		"UPDATE outbox SET outcome = $2, trouble = $3, done_at = service_now(),"
		" leased_by = NULL WHERE id = $1 AND leased_by IS NOT NULL",
		ID(id), TEXT(names[outcome]), TEXT(trouble));
}

void outbox_retry(struct db *db, int64_t id, int64_t seconds, const char *trouble)
{
	QUERY(db,
	      "UPDATE outbox SET due_at = service_now() + make_interval(secs => $2), trouble = $3,"
	      " leased_by = NULL WHERE id = $1",
	      ID(id), NUMBER(seconds), TEXT(trouble));
}

void outbox_release(struct db *db, int64_t id, const char *trouble)
{
	QUERY(db,
	      "UPDATE outbox SET due_at = queued_at, attempts = attempts - 1, trouble = $2,"
	      " leased_by = NULL WHERE id = $1",
	      ID(id), TEXT(trouble));
}

int64_t outbox_count_troubled(struct db *db, const char **latest)
{
	struct rows rows =
		QUERY(db, "SELECT trouble, count(*) OVER () FROM outbox WHERE outcome IS NULL"
			  " AND trouble IS NOT NULL ORDER BY due_at DESC LIMIT 1");

	*latest = rows_next(&rows) ? read_text(&rows) : NULL;
	return *latest ? read_number(&rows) : 0;
}

double outbox_seconds_to_next(struct db *db, double otherwise)
{
	/* A letter that fell due a moment ago counts, in case the last lease just missed it. */
	struct rows rows =
		QUERY(db, "SELECT extract(epoch FROM min(due_at) - service_now()), count(*)"
			  " FROM outbox WHERE outcome IS NULL AND attempts > 0"
			  " AND due_at > (SELECT service_now() - interval '0.1 seconds')");

	if (!rows_next(&rows))
		return otherwise;

	double seconds = read_time(&rows);

	if (!read_number(&rows) || seconds > otherwise)
		return otherwise;
	return seconds > SHORTEST_WAIT ? seconds : SHORTEST_WAIT;
}

int64_t outbox_find_reader(struct db *db, const char *token, const char *address)
{
	return first_number(QUERY(
		db,
		"SELECT person_id FROM ((SELECT 1 AS rank, person_id, kind FROM outbox WHERE token = $1)"
		" UNION ALL (SELECT 2, person_id, kind FROM outbox JOIN person ON person.id = person_id"
		"  WHERE address = $2 AND outcome = 'sent'"
		"  AND queued_at > (SELECT service_now() - interval '7 days')"
		"  ORDER BY queued_at DESC LIMIT 1) ORDER BY rank LIMIT 1) AS found"
		" WHERE kind <> 'talk'",
		TEXT(token), TEXT(address)));
}

int64_t outbox_find_member(struct db *db, const char *token)
{
	return first_number(
		QUERY(db, "SELECT member_id FROM outbox WHERE token = $1", TEXT(token)));
}

instant_t outbox_queued_at(struct db *db, const char *token)
{
	return first_time(QUERY_AHEAD(
		db,
		"SELECT extract(epoch FROM queued_at) FROM outbox WHERE token = $1 AND kind <> 'turn'",
		TEXT(token)));
}

bool outbox_knows(struct db *db, const char *token, const char *address)
{
	return first_number(QUERY(
		db,
		"SELECT 1 FROM outbox WHERE token = $1 UNION ALL"
		" SELECT 1 FROM outbox JOIN person ON person.id = person_id WHERE address = $2"
		" AND queued_at > (SELECT service_now() - interval '7 days') LIMIT 1",
		TEXT(token), TEXT(address)));
}
