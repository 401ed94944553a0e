/* The one path for incoming mail, whatever brought it: store it, then judge it. */
#ifndef TURNPOST_MAIL_IN_INBOX_H
#define TURNPOST_MAIL_IN_INBOX_H

#include "mail/in/incoming.h"
#include "table/service.h"

struct arrival {
	struct raw_mail mail; /* may be only the beginning, if `oversized` */
	bool oversized;       /* a message over the limit counts as such without this, too */
	instant_t arrived_at; /* 0 for now */
};

/* Commits the message, and returns its id: only then acknowledge it. Returns 0 on failure. */
MUST_CHECK int64_t inbox_receive(const struct service *service, const struct arrival *arrival);

/* Judges the earliest few waiting messages. It is a step, as in table/scheduler.h. */
double inbox_step(const struct service *service);

/* Judges waiting messages in order, through this one. Returns false if it could not. */
MUST_CHECK bool inbox_judge_through(const struct service *service, int64_t id);

#endif
