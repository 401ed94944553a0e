/* The ways in and out that the configuration names. */
#ifndef TURNPOST_CLI_TRANSPORTS_H
#define TURNPOST_CLI_TRANSPORTS_H

#include "cli/daemon.h"
#include "mail/account.h"

/* Starts the senders and the pruner, and LMTP and IMAP if they are set. Logs why it cannot. */
MUST_CHECK bool transports_start(struct daemon *daemon, struct home *home);

/*
 * Reads the section "smtp" or "imap". Sets the account to NULL if the section has no url. Returns
 * NULL, or what is wrong.
 */
MUST_CHECK const char *transports_account(const struct home *home, const char *section,
					  const struct account **account);

#endif
