/* What digests are made from: the events of a mail thread, and the mail that a reader has had. */
#ifndef TURNPOST_STORE_MAIL_DIGESTS_H
#define TURNPOST_STORE_MAIL_DIGESTS_H

#include "store/games/conversations.h"
#include "store/people/people.h"

/* The events of one thread that a reader hears, after the numbered one. */
struct thread_span {
	int64_t game_id;
	const char *thread;
	audience_t hearing;
	int64_t after;
};

/* Both give them oldest first. */
struct post_rows thread_events_oldest(struct db *db, struct thread_span span, int limit);
struct post_rows thread_events_newest(struct db *db, struct thread_span span, int limit);
int64_t thread_events_count(struct db *db, struct thread_span span);

struct talk_reader {
	enum talk_delivery delivery;
	LIST_OF(instant_t) mailed; /* the mails of talk queued in the last 24 hours, oldest first */
};

/* With at most so many of the latest mails. */
struct talk_reader talk_reader_load(struct db *db, const struct member *member, int64_t most);

#endif
