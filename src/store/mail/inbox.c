#include "store/mail/inbox.h"

#include "store/db/query.h"

#define LARGE_MESSAGE ((size_t)256 * 1024)

struct inbox_source inbox_source(struct db *db, struct sender_signs signs, int64_t most)
{
	struct inbox_source source = {0};
	struct rows rows = QUERY(
		db,
		"SELECT id, (SELECT count(*) FROM (SELECT FROM inbox WHERE outcome IS NULL"
		"  AND source = found.id LIMIT $5) AS waiting)"
		" FROM coalesce((SELECT person_id FROM member WHERE id = $1::bigint"
		"  AND key_generation = $2 AND standing = 'active'),"
		" (SELECT person_id FROM question WHERE id = $3::bigint AND expires_at > service_now()),"
		" (SELECT -id FROM person WHERE address = lower($4) AND EXISTS (SELECT FROM member"
		"  WHERE person_id = person.id AND standing = 'active')), 0) AS found (id)",
		ID(signs.member_id), NUMBER(signs.key_generation), ID(signs.question_id),
		TEXT(signs.envelope_sender), NUMBER(most));

	if (rows_next(&rows)) {
		source.id = read_number(&rows);
		source.waiting = read_number(&rows);
	}
	return source;
}

int64_t inbox_add(struct db *db, const struct inbox_row *row, enum lane lane, struct ids games)
{
	db_open(db, false);
	/* The scheduler takes this lock too, and so misses no message that is being committed. */
	if (lane != LANE_STRANGERS)
		QUERY(db, "SELECT pg_advisory_xact_lock_shared(hashtext('turnpost arrivals'))");
	db_notify(db, CHANNEL_INBOX);
	db->is_bloated |= row->size > LARGE_MESSAGE;

	struct rows added = QUERY(
		db,
		"INSERT INTO inbox (arrived_at, recipient, sender, raw, oversized, lane, games, source)"
		" VALUES (least(to_timestamp($1), service_now()), $2, $3, $4, $5, $6, $7::bigint[], $8)"
		" RETURNING id",
		TIME(row->arrived_at), TEXT(row->recipient), TEXT(row->sender),
		BYTES(row->size ? row->raw : "", row->size), FLAG(row->oversized), NUMBER(lane),
		games.count ? array_of_ids(db->arena, games) : TEXT(NULL), NUMBER(row->source));

	return db_commit(db) ? first_number(added) : 0;
}

struct ids inbox_games_concerned(struct db *db, int64_t member_id, const char *from)
{
	return read_ids(
		QUERY(db,
		      "SELECT game_id FROM member WHERE id = $1::bigint UNION SELECT game_id FROM"
		      " (SELECT id AS person_id FROM person WHERE address = $2"
		      "  UNION SELECT person_id FROM alias WHERE address = $2) AS author"
		      " JOIN member USING (person_id) JOIN game ON game.id = game_id"
		      " WHERE standing = 'active' AND stage <> 'over'",
		      ID(member_id), TEXT(from)));
}

bool inbox_queue_behind(struct db *db, int64_t id, struct ids games)
{
	bool moved = first_number(QUERY(
		db,
		"UPDATE inbox SET lane = 1, games = $2::bigint[], attempts = attempts - 1 WHERE id = $1"
		" AND EXISTS (SELECT FROM inbox AS large WHERE large.outcome IS NULL AND large.lane = 1"
		"  AND (large.arrived_at, large.id) < (inbox.arrived_at, inbox.id)"
		"  AND large.games && $2::bigint[]) RETURNING 1",
		ID(id), array_of_ids(db->arena, games)));

	if (moved)
		db_notify(db, CHANNEL_INBOX);
	return moved;
}

bool inbox_has_waiting(struct db *db, enum lane lane)
{
	return first_number(QUERY(db,
				  "SELECT 1 FROM inbox WHERE outcome IS NULL AND lane = $1 LIMIT 1",
				  NUMBER(lane)));
}

bool inbox_may_have_mail_for(struct db *db, const char *game)
{
	return first_number(
		QUERY(db,
		      "SELECT 1 FROM inbox WHERE outcome IS NULL AND lane < 2"
		      " AND (lane = 0 OR $1::text IS NULL OR games &&"
		      " ARRAY (SELECT id FROM game WHERE lower(name) = lower($1))) LIMIT 1",
		      TEXT(game)));
}

#define EARLIER_WAITS(condition)                                                                   \
	" EXISTS (SELECT FROM inbox AS earlier WHERE outcome IS NULL AND " condition               \
	" AND (arrived_at, id) < (waiting.arrived_at, waiting.id))"

struct inbox_row inbox_take_earliest(struct db *db, enum lane lane)
{
	struct inbox_row row = {0};

	PRECEDE(db, "SELECT pg_advisory_lock(hashtext('turnpost judge') + $1::bigint)",
		NUMBER(lane));
	db_prepare_to_claim(db);

	/* clang-format off */
	struct rows rows = QUERY(db,
		"UPDATE inbox SET attempts = attempts + 1 WHERE id = (SELECT id FROM inbox AS waiting"
		"  WHERE outcome IS NULL AND lane = $1::smallint"
		"  AND (lane <> 1 OR (coalesce(due_at <= service_now(), true)"
		"   AND NOT" EARLIER_WAITS("lane = 0")
		"   AND NOT" EARLIER_WAITS("lane = 1 AND games && waiting.games") "))"
		"  ORDER BY arrived_at, id LIMIT 1)"
		" RETURNING id, date_part('epoch', arrived_at), recipient, sender, raw, oversized,"
		" attempts, lane = 0 AND EXISTS (SELECT FROM inbox WHERE outcome IS NULL AND lane = 1)",
		NUMBER(lane));
	/* clang-format on */

	if (!rows_next(&rows))
		return row;
	row.id = read_number(&rows);
	row.arrived_at = read_time(&rows);
	row.recipient = read_text(&rows);
	row.sender = read_text(&rows);
	row.raw = read_bytes(&rows, &row.size);
	row.oversized = read_flag(&rows);
	row.attempts = (int)read_number(&rows);
	row.may_overtake = read_flag(&rows);
	db->is_bloated |= row.size > LARGE_MESSAGE;
	return row;
}

void inbox_step_down(struct db *db, enum lane lane)
{
	QUERY(db, "SELECT pg_advisory_unlock(hashtext('turnpost judge') + $1::bigint)",
	      NUMBER(lane));
}

void inbox_excuse(struct db *db, int64_t id)
{
	QUERY(db, "UPDATE inbox SET attempts = attempts - 1 WHERE id = $1", ID(id));
}

void inbox_put_off(struct db *db, int64_t id, struct ids games)
{
	QUERY(db,
	      "UPDATE inbox SET lane = 1, attempts = attempts - 1,"
	      " games = ARRAY (SELECT DISTINCT unnest(games || $2::bigint[])),"
	      " due_at = service_now() + interval '1 second' WHERE id = $1",
	      ID(id), array_of_ids(db->arena, games));
	db_notify(db, CHANNEL_INBOX);
}

bool inbox_is_put_off(struct db *db, int64_t id)
{
	return first_number(QUERY(
		db,
		"SELECT 1 FROM inbox WHERE outcome IS NULL AND lane = 1 AND due_at IS NOT NULL"
		" AND games && (SELECT games FROM inbox WHERE id = $1) LIMIT 1",
		ID(id)));
}

void inbox_settle(struct db *db, int64_t id, const struct received *received)
{
	const char *answer = json_write_new(db->arena, messages_to_json(received->answer));

	UPDATE(db, "inbox", "outcome, author, typed, answer, member_id", ID(id),
	       TEXT(received->outcome), TEXT(received->from), TEXT(received->typed), TEXT(answer),
	       ID(received->member_id));
}

void inbox_cut(struct db *db, int64_t id, size_t size)
{
	QUERY(db, "UPDATE inbox SET raw = substring(raw FOR $2::integer) WHERE id = $1", ID(id),
	      NUMBER(size));
}

void inbox_wake_scheduler(struct db *db)
{
	/* It can be waiting for a message only if a game is due. */
	QUERY(db,
	      "SELECT pg_notify($1, '')"
	      " WHERE (SELECT min(due_at) FROM game) < service_now() + interval '1 second'",
	      TEXT(channel_name(CHANNEL_CLOCK)));
}

enum lane inbox_lane_of(struct db *db, int64_t id)
{
	return (enum lane)first_number(QUERY(
		db,
		"SELECT CASE WHEN outcome IS NULL THEN lane ELSE $2 END FROM inbox WHERE id = $1",
		ID(id), NUMBER(LANE_COUNT)));
}
