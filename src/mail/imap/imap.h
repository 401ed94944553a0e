/* Polls the service's mailbox, and puts what is meant for us in the inbox. */
#ifndef TURNPOST_MAIL_IMAP_IMAP_H
#define TURNPOST_MAIL_IMAP_IMAP_H

#include "mail/net/account.h"
#include "table/core/service.h"

struct imap_polling {
	const struct service *service;
	const struct account *account;
	double interval;
};

/* The body of a thread. It takes a struct imap_polling, and returns once `stop` is readable. */
void imap_run(void *context, int stop);

/*
 * Notes where a mailbox that is new to us ends: what is in it is not ours, and what comes later may
 * be. If the server may not be asked, or does not answer, the time of arrival will decide.
 */
MUST_CHECK bool imap_note_end(const struct service *service, const struct account *account,
			      bool may_ask);

#endif
