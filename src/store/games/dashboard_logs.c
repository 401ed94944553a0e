#include "store/games/dashboard_logs.h"

#include "store/db/query.h"
#include "store/games/heard_sql.h"

#define WINDOW(window)                                                                             \
	ID((window).game_id), ID((window).only_person_id), NUMBER((window).skip),                  \
		NUMBER((window).count)

#define MEMBERS_SHOWN "member.game_id = $1 AND member.person_id = coalesce($2, member.person_id)"
#define MEMBERS_LETTERS                                                                            \
	" FROM member JOIN outbox ON outbox.person_id = member.person_id"                          \
	" AND outbox.member_id = member.id WHERE " MEMBERS_SHOWN
#define IS_STUCK                                                                                   \
	"outcome IS NULL AND (trouble IS NOT NULL OR ((NOT is_held OR need = 'turn')"              \
	" AND queued_at < (SELECT service_now() - interval '15 minutes')))"
#define HANDLE "left(encode(sha256(token::bytea), 'hex'), 16)"

/* clang-format off */
/* What no event tells. With the ends of phases among them, the search never has far to go. */
#define IS_MOMENT \
	"CASE WHEN entry::json ->> 'kind' IN ('orders', 'resolve')" \
	" THEN entry::json ->> 'by' IS DISTINCT FROM 'master'" \
	" ELSE entry::json ->> 'kind' IN ('correct', 'release', 'moderate') END"
#define SELECT_MOMENTS \
	"SELECT phase_id, extract(epoch FROM at)::float8 AS at, audience, message, number FROM (" \
	NEWEST_POSTS("$2", "true", "$4::bigint + $5") " UNION ALL " NEWEST_NEWS("$2", "true", "$4::bigint + $5") \
	") AS event UNION ALL" \
	" (SELECT (entry::json ->> 'phase')::bigint, (entry::json ->> 'at')::float8, NULL, entry, number" \
	"  FROM (SELECT * FROM record WHERE game_id = $1 AND $3 ORDER BY number DESC OFFSET 0) AS record" \
	"  WHERE " IS_MOMENT " LIMIT $4::bigint + $5)" \
	" ORDER BY phase_id DESC, at DESC, number DESC OFFSET $4 LIMIT $5"
/* clang-format on */

struct moments log_of_game(struct db *db, struct log_window window, audience_t hearing,
			   bool with_entries)
{
	struct moments moments = {0};
	struct rows rows = QUERY(db, SELECT_MOMENTS, ID(window.game_id), AUDIENCE(db, hearing),
				 FLAG(with_entries), NUMBER(window.skip), NUMBER(window.count));

	while (rows_next(&rows)) {
		struct moment moment = {0};

		moment.phase_id = read_number(&rows);
		moment.at = read_time(&rows);
		moment.audience = read_audience(&rows);

		json_t *content = json_read(db->arena, read_text(&rows));

		moment.number = read_number(&rows);
		if (audience_is_empty(moment.audience))
			moment.entry = content;
		else
			moment.event = message_from_json(db->arena, content);
		PUSH(db->arena, moments, moment);
	}
	return moments;
}

struct received_list log_of_inbox(struct db *db, struct log_window window)
{
	struct received_list list = {0};
	struct rows rows = QUERY(
		db,
		"SELECT member_id, extract(epoch FROM arrived_at), author, typed, outcome, answer"
		" FROM member JOIN inbox ON member_id = member.id WHERE " MEMBERS_SHOWN
		" ORDER BY arrived_at DESC, inbox.id DESC OFFSET $3 LIMIT $4",
		WINDOW(window));

	while (rows_next(&rows)) {
		struct received received;

		received.member_id = read_number(&rows);
		received.at = read_time(&rows);
		received.from = read_text(&rows);
		received.typed = read_text(&rows);
		received.outcome = read_text(&rows);
		received.answer =
			messages_from_json(db->arena, json_read(db->arena, read_text(&rows)));
		PUSH(db->arena, list, received);
	}
	return list;
}

struct posted_list log_of_outbox(struct db *db, struct log_window window, const char *handle)
{
	struct posted_list list = {0};
	struct rows rows = QUERY(
		db,
		"SELECT " HANDLE ", member_id, address, letter, extract(epoch FROM queued_at),"
		" CASE WHEN was_merged THEN 'merged' WHEN outcome IS NULL AND is_held AND attempts = 0"
		" THEN 'held' WHEN " IS_STUCK
		" THEN 'stuck' WHEN kind = 'invitation' AND outcome = 'sent' AND EXISTS (SELECT"
		"  FROM question WHERE id = (letter::json ->> 'question_id')::integer"
		"  AND state = 'bounced') THEN 'bounce' ELSE coalesce(outcome, 'waiting') END, trouble"
		" FROM outbox JOIN person ON person.id = person_id"
		" WHERE outbox.id IN (SELECT outbox.id" MEMBERS_LETTERS
		"  UNION ALL SELECT id FROM outbox WHERE to_stranger AND kind = 'invitation'"
		"  AND letter::json #>> '{game,uid}' = (SELECT uid FROM game WHERE id = $1))"
		" AND ($5::text IS NULL OR " HANDLE " = $5)"
		" ORDER BY outbox.id DESC OFFSET $3 LIMIT $4",
		WINDOW(window), TEXT(handle));

	while (rows_next(&rows)) {
		struct posted posted;

		posted.handle = read_text(&rows);
		posted.member_id = read_number(&rows);
		posted.address = read_text(&rows);
		posted.letter = read_text(&rows);
		posted.at = read_time(&rows);
		posted.state = read_text(&rows);
		posted.trouble = read_text(&rows);
		PUSH(db->arena, list, posted);
	}
	return list;
}

int64_t log_count_stuck(struct db *db, struct log_window window)
{
	return first_number(QUERY(db, "SELECT count(*)" MEMBERS_LETTERS " AND " IS_STUCK,
				  ID(window.game_id), ID(window.only_person_id)));
}

#define OF_MEMBER "member_id = $1 AND person_id = (SELECT person_id FROM member WHERE id = $1)"

int64_t posted_count_copies(struct db *db, const struct posted *posted)
{
	return first_number(QUERY(db,
				  "SELECT count(*) FROM outbox WHERE " OF_MEMBER " AND letter = $2"
				  " AND queued_at > (SELECT service_now() - interval '1 hour')",
				  ID(posted->member_id), TEXT(posted->letter)));
}

void posted_hurry(struct db *db, const struct posted *posted)
{
	QUERY(db,
	      "UPDATE outbox SET due_at = least(due_at, service_now()) WHERE " OF_MEMBER
	      " AND outcome IS NULL AND leased_by IS NULL",
	      ID(posted->member_id));
	db_notify(db, CHANNEL_OUTBOX);
}
