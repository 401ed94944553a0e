/* The ways in and out that the configuration names. */
#ifndef TURNPOST_DAEMON_TRANSPORTS_H
#define TURNPOST_DAEMON_TRANSPORTS_H

#include "daemon/service_dir.h"
#include "daemon/threads.h"
#include "mail/net/account.h"

/* Starts the senders and the pruner, and LMTP and IMAP if they are set. Logs why it cannot. */
MUST_CHECK bool transports_start(struct threads *threads, struct service_dir *service_dir);

/*
 * Reads the section "smtp" or "imap". Sets the account to NULL if the section has no url. Returns
 * NULL, or what is wrong.
 */
MUST_CHECK const char *transports_account(const struct service_dir *service_dir,
					  const char *section, const struct account **account);

#endif
