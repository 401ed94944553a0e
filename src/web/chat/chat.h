/* A member's conversations, with one of them open, as values for templates/web/chat/. */
#ifndef TURNPOST_WEB_CHAT_CHAT_H
#define TURNPOST_WEB_CHAT_CHAT_H

#include "i18n/format.h"
#include "store/games/reading.h"
#include "table/talk/conversations.h"
#include "web/http/exchange.h"

struct chat {
	const struct exchange *exchange;
	struct conversation open;
	struct progress progress; /* in the open one */
	struct listener listener;
	struct reader reader;
	json_t *values; /* the arena's */
};

/*
 * Makes the values that change by themselves, and their `stamp`, but reads no post. Returns NULL
 * alike for a conversation that does not exist, and one that the member may not know of.
 */
struct chat *chat_open(const struct exchange *exchange, const char *conversation);

/* Adds the box. `draft` has the fields to fill in again, or is NULL. */
void chat_put_box(struct chat *chat, const json_t *draft);

/* Counts the posts up to this place as read. */
void chat_mark_read(const struct chat *chat, int64_t place);

/* The event number of the post at this place, or of the newest if there is no such place. */
int64_t chat_event_at(const struct chat *chat, int64_t place);

#endif
