/* Talk by its conversation, and what the reply keys of conversations stand for. */
#ifndef TURNPOST_STORE_GAMES_CONVERSATIONS_H
#define TURNPOST_STORE_GAMES_CONVERSATIONS_H

#include "store/games/record.h"

/* Counts the event, which is a post, in its conversation. `label` may be NULL. */
void conversation_count_post(struct db *db, int64_t game_id, const struct event_row *post,
			     const struct message *label);

/* A conversation, as far as one reader has heard it. */
struct conversation_row {
	const char *name;
	const struct message *label;
	int64_t post_count, last_post;
};

NAMED_LIST(conversation_rows, struct conversation_row);

/* Those with a post whose audience meets `hearing`, by name. */
struct conversation_rows conversations_heard(struct db *db, int64_t game_id, audience_t hearing);

struct post_row {
	int64_t number, phase_id;
	int64_t speaker_id; /* a member; 0 for a game master's talk from release 0.1.0 */
	audience_t audience;
	instant_t at;
	const struct message *message;
};

NAMED_LIST(post_rows, struct post_row);

/* Of event numbers, without the two ends. */
struct post_range {
	int64_t after;
	int64_t before; /* 0 for no end */
	int limit;
};

/* The newest posts in the range that `hearing` meets, oldest first. No others are read. */
struct post_rows posts_load(struct db *db, int64_t game_id, const char *conversation,
			    audience_t hearing, struct post_range range);

/* The speaker's posts since then, among the newest `among` with this audience. Oldest first. */
struct post_rows posts_of_speaker(struct db *db, int64_t game_id, const char *conversation,
				  audience_t audience, int64_t speaker_id, instant_t since,
				  int among);

/* The game's posts so far keep their text and byline, but no longer lead to a member. */
void posts_forget_speakers(struct db *db, int64_t game_id);

/* Who reads a post. A seat can change hands, so the audience alone does not say. */
struct readers {
	audience_t audience;
	int holders; /* how many members have ever heard that audience; 0 if it is everyone */
};

struct reply_route {
	int64_t phase_id;
	const char *conversation; /* NULL for a draft's key */
	struct readers readers;
};

/* These return the route's number, which fits where a key has its phase, and is never 0. */
int64_t reply_route_add(struct db *db, int64_t member_id, const struct reply_route *route);
/* 0 if the member has no such route. */
int64_t reply_route_find(struct db *db, int64_t member_id, const struct reply_route *route);

/* NULL if there is none. */
const struct reply_route *reply_route_load(struct db *db, int64_t member_id, int64_t number);

#endif
