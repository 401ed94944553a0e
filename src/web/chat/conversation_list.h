/* The list of a member's conversations, with what is unread in each. */
#ifndef TURNPOST_WEB_CHAT_CONVERSATION_LIST_H
#define TURNPOST_WEB_CHAT_CONVERSATION_LIST_H

#include "i18n/format.h"
#include "store/games/reading.h"
#include "table/talk/conversations.h"

struct listener listener_of(const struct table *table, const struct member *member);

/* What a page may show at a glance: no post of a secret channel, and none that is overheard. */
int64_t unread_at_a_glance(const struct table *table, const struct member *member);

/* Returns the progress in the open one, which is listed even if it has yet to begin. */
struct progress conversation_list_put(json_t *values, const struct table *table,
				      const struct member *member, const struct conversation *open,
				      const struct reader *reader);

/* The name as the value of a URL's argument. */
const char *url_argument(struct arena *arena, const char *name);

#endif
