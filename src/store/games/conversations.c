#include "store/games/conversations.h"

#include <sodium.h>

#include "store/db/query.h"
#include "store/games/heard_sql.h"

#define LAST_ROUTE 0xffffff

void conversation_count_post(struct db *db, int64_t game_id, const struct event_row *post,
			     const struct message *label)
{
	QUERY(db,
	      "INSERT INTO conversation VALUES ($1, $2, $3, $4, 1, $5)"
	      " ON CONFLICT (game_id, name, audience)"
	      " DO UPDATE SET post_count = conversation.post_count + 1, last_post = $5",
	      ID(game_id), TEXT(post->conversation), AUDIENCE(db, post->audience),
	      TEXT(label ? message_write(db->arena, label) : NULL), NUMBER(post->number));
}

void posts_forget_speakers(struct db *db, int64_t game_id)
{
	QUERY(db,
	      "UPDATE event SET speaker_id = NULL WHERE game_id = $1 AND speaker_id IN"
	      " (SELECT id FROM member WHERE game_id = $1 AND role = 'player')",
	      ID(game_id));
}

struct conversation_rows conversations_heard(struct db *db, int64_t game_id, audience_t hearing)
{
	struct conversation_rows heard = {0};
	struct rows rows =
		QUERY(db,
		      "SELECT name, min(label), sum(post_count), max(last_post) FROM conversation"
		      " WHERE game_id = $1 AND meets(audience, $2) GROUP BY name ORDER BY name",
		      ID(game_id), AUDIENCE(db, hearing));

	while (rows_next(&rows)) {
		struct conversation_row row = {read_text(&rows)};
		const char *label = read_text(&rows);

		row.label = label ? message_from_store(db->arena, label) : NULL;
		row.post_count = read_number(&rows);
		row.last_post = read_number(&rows);
		PUSH(db->arena, heard, row);
	}
	return heard;
}

struct post_rows read_posts(struct rows rows)
{
	struct post_rows posts = {0};

	while (rows_next(&rows)) {
		struct post_row post = {read_number(&rows)};

		post.phase_id = read_number(&rows);
		post.speaker_id = read_number(&rows);
		post.audience = read_audience(&rows);
		post.at = read_time(&rows);
		post.message = message_from_store(rows.arena, read_text(&rows));
		PUSH(rows.arena, posts, post);
	}
	return posts;
}

/* clang-format off */
#define SELECT_POSTS \
	"SELECT * FROM (SELECT post.* FROM conversation AS heard, LATERAL (" \
	"SELECT number, phase_id, speaker_id, audience, date_part('epoch', at), message" \
	POSTS_OF_HEARD(UP_TO("$5"), "$6") ") AS post" \
	" WHERE heard.game_id = $1 AND heard.name = $2 AND meets(heard.audience, $3)" \
	" ORDER BY number DESC LIMIT $6) AS newest WHERE number > $4 ORDER BY number"
/* clang-format on */

struct post_rows posts_load(struct db *db, int64_t game_id, const char *conversation,
			    audience_t hearing, struct post_range range)
{
	struct rows rows =
		QUERY(db, SELECT_POSTS, ID(game_id), TEXT(conversation), AUDIENCE(db, hearing),
		      NUMBER(range.after), NUMBER(range.before ? range.before - 1 : INT64_MAX),
		      NUMBER(range.limit));

	return read_posts(rows);
}

/* clang-format off */
#define SELECT_POSTS_OF_SPEAKER \
	"SELECT post.* FROM conversation AS heard, LATERAL (" \
	"SELECT number, phase_id, speaker_id, audience, date_part('epoch', at) AS at, message" \
	POSTS_OF_HEARD("true", "$6") ") AS post" \
	" WHERE heard.game_id = $1 AND heard.name = $2 AND heard.audience = $3" \
	" AND speaker_id = $4 AND post.at > $5::bigint ORDER BY number"
/* clang-format on */

struct post_rows posts_of_speaker(struct db *db, int64_t game_id, const char *conversation,
				  audience_t audience, int64_t speaker_id, instant_t since,
				  int among)
{
	return read_posts(QUERY(db, SELECT_POSTS_OF_SPEAKER, ID(game_id), TEXT(conversation),
				AUDIENCE(db, audience), ID(speaker_id), NUMBER((int64_t)since),
				NUMBER(among)));
}

int64_t reply_route_add(struct db *db, int64_t member_id, const struct reply_route *route)
{
	int64_t number = 0;

	while (!number && !db_failed(db))
		number = first_number(QUERY(
			db,
			"INSERT INTO reply_route VALUES ($1, $2, $3, $4, $5, $6)"
			" ON CONFLICT DO NOTHING RETURNING number",
			ID(member_id), NUMBER(1 + randombytes_uniform(LAST_ROUTE)),
			NUMBER(route->phase_id), TEXT(route->conversation),
			AUDIENCE(db, route->readers.audience), NUMBER(route->readers.holders)));
	return number;
}

int64_t reply_route_find(struct db *db, int64_t member_id, const struct reply_route *route)
{
	return first_number(
		QUERY_AHEAD(db,
			    "SELECT number FROM reply_route WHERE member_id = $1 AND phase_id = $2"
			    " AND conversation = $3 AND audience = $4 AND holders = $5",
			    ID(member_id), NUMBER(route->phase_id), TEXT(route->conversation),
			    AUDIENCE(db, route->readers.audience), NUMBER(route->readers.holders)));
}

const struct reply_route *reply_route_load(struct db *db, int64_t member_id, int64_t number)
{
	struct rows rows = QUERY(db,
				 "SELECT phase_id, conversation, audience, holders FROM reply_route"
				 " WHERE member_id = $1 AND number = $2",
				 ID(member_id), NUMBER(number));

	if (!rows_next(&rows))
		return NULL;

	struct reply_route *route = NEW(db->arena, struct reply_route);

	route->phase_id = read_number(&rows);
	route->conversation = read_text(&rows);
	route->readers.audience = read_audience(&rows);
	route->readers.holders = (int)read_number(&rows);
	return route;
}
