/* Who is mailed a link to sign in, and how often. Anyone can ask for one to any address. */
#ifndef TURNPOST_WEB_ACCOUNT_LINKS_H
#define TURNPOST_WEB_ACCOUNT_LINKS_H

#include "base/time/instant.h"
#include "table/core/transaction.h"

/* How long a link works. */
#define SIGN_IN_SECONDS HOUR

/* Does nothing for an address that has no business here, or has had its share. */
void link_queue(struct transaction *transaction, const char *address, const char *destination);

#endif
