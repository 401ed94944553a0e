/* The part of a letter that passes on one conversation. */
#ifndef TURNPOST_MODEL_THREAD_H
#define TURNPOST_MODEL_THREAD_H

#include "base/time/instant.h"
#include "i18n/message.h"

/* What one mail has room for as plain text, in the units of thread_item_weight. */
#define THREAD_ROOM 66000
#define LIGHTEST_THREAD_ITEM 70

/* The ids of posts that have no writer: in the newspaper, and to a few. */
#define UNSIGNED_POST "talk.unsigned"
#define UNSIGNED_LETTER "talk.unsigned-to"

/* A post, or an event that is told among the posts, such as a vote. */
struct thread_item {
	const struct message *message;
	instant_t at;
	bool is_own;
};

NAMED_LIST(thread_items, struct thread_item);

struct thread {
	/* Steady for one reader, and with no secret in it: "table", "private-2-of-5". */
	const char *id;
	bool is_public;
	const struct message *subject;
	const struct message *title, *who_reads;
	int64_t route; /* of a reply */
	bool takes_replies;
	size_t left_out;
	struct thread_items items;
	/* Each has the arguments "heading" and "rows". */
	struct messages vote_counts;
};

NAMED_LIST(letter_threads, struct thread);

/* NULL for an item that is no post. */
const char *thread_item_text(const struct thread_item *item);
bool post_is_unsigned(const struct message *post);
/* The writer's name as it was stored; NULL for a game master, and for an unsigned post. */
const struct message *post_byline(struct arena *arena, const struct message *post);
size_t thread_item_weight(const struct thread_item *item);

/* Leaves out the oldest items, the public ones first, until all fit. Each thread keeps its last. */
void threads_fit(struct letter_threads threads, size_t room);

json_t *threads_to_json(struct letter_threads threads);
struct letter_threads threads_from_json(struct arena *arena, json_t *array);

#endif
