/*
 * Pieces of SQL that find the newest events which a reader hears, and pass over no others. They
 * take the game as $1, and SQL for their arguments. No ORDER BY is that of the primary key, which
 * keeps the planner from walking that.
 */
#ifndef TURNPOST_STORE_GAMES_HEARD_SQL_H
#define TURNPOST_STORE_GAMES_HEARD_SQL_H

/* The posts of `heard`, which is a row of the table `conversation`, newest first. */
#define POSTS_OF_HEARD(condition, limit)                                                           \
	" FROM event WHERE game_id = $1 AND conversation = heard.name"                             \
	" AND audience BETWEEN heard.audience AND heard.audience AND " condition                   \
	" ORDER BY audience DESC, number DESC LIMIT " limit

/* clang-format off */
#define UP_TO(event) "(audience, number) <= (heard.audience, " event ")"

/* How many of the posts of `heard` had been made by this event. */
#define COUNT_UP_TO(event) \
	"CASE WHEN " event " >= heard.last_post THEN heard.post_count WHEN " event " = 0 THEN 0" \
	" ELSE coalesce((SELECT place" POSTS_OF_HEARD(UP_TO(event), "1") "), 0) END"
#define COUNT_SINCE(event) "sum(heard.post_count - " COUNT_UP_TO(event) ")"

/*
 * Of all conversations. Only the index is read until the newest are known. One who hears everything
 * may have hundreds of conversations, and has no need to go through them.
 */
#define HEARS_ALL(hearing) hearing "::varbit = ~B'0'::bit(1002)"
#define NEWEST_POSTS(hearing, condition, limit) \
	"(SELECT * FROM event WHERE game_id = $1 AND conversation IS NOT NULL AND " HEARS_ALL(hearing) \
	" AND " condition " ORDER BY phase_id DESC, number DESC LIMIT " limit ") UNION ALL" \
	" (SELECT post.* FROM (SELECT number FROM conversation AS heard," \
	"  LATERAL (SELECT number" POSTS_OF_HEARD(condition, limit) ") AS own" \
	"  WHERE heard.game_id = $1 AND meets(heard.audience, " hearing ") AND NOT " HEARS_ALL(hearing) \
	"  ORDER BY number DESC LIMIT " limit ") AS newest," \
	" LATERAL (SELECT * FROM event WHERE game_id = $1 AND number = newest.number OFFSET 0) AS post)"
/* clang-format on */

/* The events that are no posts. */
#define NEWEST_NEWS(hearing, condition, limit)                                                     \
	"(SELECT * FROM event WHERE game_id = $1 AND conversation IS NULL"                         \
	" AND meets(audience, " hearing ") AND " condition                                         \
	" ORDER BY phase_id DESC, number DESC LIMIT " limit ")"

#endif
