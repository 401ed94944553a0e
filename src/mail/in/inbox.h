/* The one path for incoming mail, whatever brought it: store it, then judge it. */
#ifndef TURNPOST_MAIL_IN_INBOX_H
#define TURNPOST_MAIL_IN_INBOX_H

#include "mail/parse/incoming.h"
#include "store/mail/inbox.h"
#include "table/core/service.h"

struct arrival {
	struct raw_mail mail; /* may be only the beginning, if `oversized` */
	bool oversized;       /* a message over the limit counts as such without this, too */
	instant_t arrived_at; /* 0 for now */
	bool can_come_again;  /* its sender keeps it if we do not take it */
};

/*
 * Commits the message, and returns its id: only then acknowledge it. Returns 0 on failure, or if it
 * can come again and too many of its sender's are waiting.
 */
MUST_CHECK int64_t inbox_receive(const struct service *service, const struct arrival *arrival);

/* Judges the earliest few messages that wait in a lane. It is a step, as in daemon/scheduler.h. */
double inbox_step_in_lane(const struct service *service, enum lane lane);

/* Judges the waiting mail that may bear on the game of this name or, with NULL, on any game. */
void inbox_catch_up(const struct service *service, const char *game);

/*
 * Judges waiting messages in order, through this one, unless it is a stranger's large message and
 * a daemon is there to do that. Returns false if it could not.
 */
MUST_CHECK bool inbox_judge_through(const struct service *service, int64_t id);

#endif
