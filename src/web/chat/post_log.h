/* A stretch of the open conversation's posts, with its headings and the links to further ones. */
#ifndef TURNPOST_WEB_CHAT_POST_LOG_H
#define TURNPOST_WEB_CHAT_POST_LOG_H

#include "web/chat/chat.h"

/* For `from`. No player can have it as a nickname, since those start with a letter. */
#define FROM_MASTER "-"

struct log_choice {
	const char *from; /* whose posts alone: a nickname or FROM_MASTER; NULL for everyone's */
	int64_t through;  /* the place of the last to show; 0 for the newest */
};

bool post_log_has_speaker(const struct chat *chat, const char *from);
void post_log_put(struct chat *chat, struct log_choice choice);

#endif
