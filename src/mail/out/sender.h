/* Empties the outbox. */
#ifndef TURNPOST_MAIL_OUT_SENDER_H
#define TURNPOST_MAIL_OUT_SENDER_H

#include <stdatomic.h>

#include "mail/net/account.h"
#include "mail/out/outage.h"
#include "table/core/service.h"

/* What all of a process's sender threads share. */
struct senders {
	const struct service *service;
	const struct account *account; /* NULL to deliver to the Maildir */
	const char *maildir;
	int64_t daily_quota; /* 0 for none */
	int64_t give_up_seconds;
	struct outage outage;
	atomic_bool quota_is_spent;
	atomic_int started;
	atomic_bool login_is_refused;
};

/* The body of one thread. It takes a struct senders, and returns once `stop` is readable. */
void sender_run(void *context, int stop);

#endif
