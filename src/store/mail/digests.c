#include "store/mail/digests.h"

#include "store/db/query.h"
#include "store/games/heard_sql.h"

#define IN_SPAN                                                                                    \
	" FROM event WHERE game_id = $1 AND thread = $2 AND meets(audience, $3) AND number > $4"
#define SELECT_IN_SPAN                                                                             \
	"SELECT number, phase_id, speaker_id, audience, date_part('epoch', at), message" IN_SPAN
#define SPAN(span)                                                                                 \
	ID((span).game_id), TEXT((span).thread), AUDIENCE(db, (span).hearing), NUMBER((span).after)

struct post_rows thread_events_oldest(struct db *db, struct thread_span span, int limit)
{
	return read_posts(
		QUERY(db, SELECT_IN_SPAN " ORDER BY number LIMIT $5", SPAN(span), NUMBER(limit)));
}

struct post_rows thread_events_newest(struct db *db, struct thread_span span, int limit)
{
	return read_posts(QUERY(db,
				"SELECT * FROM (" SELECT_IN_SPAN
				" ORDER BY number DESC LIMIT $5) AS newest ORDER BY number",
				SPAN(span), NUMBER(limit)));
}

/* clang-format off */
/* Posts are counted by their places, and only the votes among them one by one. */
#define COUNT_IN_SPAN \
	"SELECT coalesce((SELECT " COUNT_SINCE("$4::bigint") " FROM conversation AS heard" \
	"  WHERE game_id = $1 AND name = $2 AND meets(audience, $3)), 0)" \
	" + (SELECT count(*)" IN_SPAN " AND conversation IS NULL)"
/* clang-format on */

int64_t thread_events_count(struct db *db, struct thread_span span)
{
	return first_number(QUERY(db, COUNT_IN_SPAN, SPAN(span)));
}

struct talk_reader talk_reader_load(struct db *db, const struct member *member, int64_t most)
{
	struct talk_reader reader = {0};
	struct rows person =
		QUERY_AHEAD(db, "SELECT delivery FROM person WHERE id = $1", ID(member->person_id));
	struct rows mails = QUERY_AHEAD(
		db,
		"SELECT extract(epoch FROM queued_at) FROM (SELECT queued_at FROM outbox"
		"  WHERE person_id = $1 AND queued_at > (SELECT service_now() - interval '24 hours')"
		"  AND member_id = $2 AND kind = 'talk' AND about_id IS NULL"
		"  ORDER BY queued_at DESC LIMIT $3) AS latest ORDER BY queued_at",
		ID(member->person_id), ID(member->id), NUMBER(most));

	if (rows_next(&person))
		reader.delivery = read_choice(&person, talk_delivery_names);
	while (rows_next(&mails))
		PUSH(db->arena, reader.mailed, read_time(&mails));
	return reader;
}
