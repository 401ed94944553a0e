#include "store/games/reading.h"

#include "store/db/query.h"
#include "store/games/heard_sql.h"

#define LISTENER(listener)                                                                         \
	ID((listener)->game_id), AUDIENCE(db, (listener)->hearing), NUMBER((listener)->after)

/* clang-format off */
#define IS_HEARD " heard.game_id = $1 AND meets(heard.audience, $2)"

#define SELECT_PLACED(posts) \
	"SELECT (SELECT sum(" COUNT_UP_TO("found.number") " - " COUNT_UP_TO("$3") ")" \
	"  FROM conversation AS heard WHERE heard.name = $4 AND" IS_HEARD ")," \
	" phase_id, speaker_id, date_part('epoch', at), message" \
	" FROM (" posts " ORDER BY number DESC LIMIT $6) AS found WHERE number > $3 ORDER BY number"

#define BY_ANYONE \
	"SELECT own.* FROM conversation AS heard," \
	" LATERAL (SELECT *" POSTS_OF_HEARD(UP_TO("$5"), "$6") ") AS own" \
	" WHERE heard.name = $4 AND" IS_HEARD

#define BY_SPEAKERS \
	"SELECT own.* FROM unnest($7::bigint[]) AS speaker (id), LATERAL (SELECT * FROM event" \
	" WHERE speaker_id = speaker.id AND conversation = $4 AND number <= $5" \
	" AND meets(audience, $2) ORDER BY number DESC LIMIT $6) AS own"

#define SELECT_PROGRESS \
	"SELECT name, " COUNT_SINCE("$3") ", " COUNT_SINCE("mark") \
	" FROM conversation AS heard, LATERAL (SELECT greatest($3," \
	"  (SELECT read_through FROM read_mark WHERE member_id = $4 AND conversation = heard.name)," \
	"  (SELECT number FROM event WHERE speaker_id = $4 AND conversation = heard.name" \
	"   ORDER BY number DESC LIMIT 1)) AS mark OFFSET 0) AS seen" \
	" WHERE" IS_HEARD " GROUP BY name"

#define SELECT_BACK \
	"SELECT number FROM conversation AS heard," \
	" LATERAL (SELECT number" POSTS_OF_HEARD("true", "$5 + 1") ") AS own" \
	" WHERE heard.name = $4 AND number > $3 AND" IS_HEARD \
	" ORDER BY number DESC OFFSET $5 LIMIT 1"
/* clang-format on */

struct progress_list reading_progress(struct db *db, const struct listener *listener)
{
	struct rows rows = QUERY(db, SELECT_PROGRESS, LISTENER(listener), ID(listener->member_id));
	struct progress_list list = {0};

	while (rows_next(&rows)) {
		struct progress progress = {read_text(&rows)};

		progress.posts = read_number(&rows);
		progress.unread = read_number(&rows);
		PUSH(db->arena, list, progress);
	}
	return list;
}

int64_t reading_post_back(struct db *db, const struct listener *listener, const char *conversation,
			  int64_t later_posts)
{
	return first_number(QUERY(db, SELECT_BACK, LISTENER(listener), TEXT(conversation),
				  NUMBER(later_posts)));
}

void reading_mark(struct db *db, const struct listener *listener, const char *conversation,
		  int64_t number)
{
	QUERY(db,
	      "INSERT INTO read_mark VALUES ($1, $2, $3) ON CONFLICT (member_id, conversation)"
	      " DO UPDATE SET read_through = greatest(read_mark.read_through, $3)",
	      ID(listener->member_id), TEXT(conversation), NUMBER(number));
}

struct placed_posts reading_posts(struct db *db, const struct listener *listener,
				  struct post_search search)
{
#define SEARCH                                                                                     \
	LISTENER(listener), TEXT(search.conversation), NUMBER(search.through), NUMBER(search.limit)
	struct rows rows = search.speakers.count ? QUERY(db, SELECT_PLACED(BY_SPEAKERS), SEARCH,
							 array_of_ids(db->arena, search.speakers))
						 : QUERY(db, SELECT_PLACED(BY_ANYONE), SEARCH);
	struct placed_posts posts = {0};

	while (rows_next(&rows)) {
		struct placed_post post = {read_number(&rows)};

		post.phase_id = read_number(&rows);
		post.speaker_id = read_number(&rows);
		post.at = read_time(&rows);
		post.message = message_from_store(db->arena, read_text(&rows));
		PUSH(db->arena, posts, post);
	}
	return posts;
}
