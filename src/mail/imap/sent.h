/* Removes the copies that a provider keeps of our letters, which hold every secret. */
#ifndef TURNPOST_MAIL_IMAP_SENT_H
#define TURNPOST_MAIL_IMAP_SENT_H

#include "mail/imap/directory.h"
#include "table/core/transaction.h"

/* Returns early, and true, once `stop` is readable. After a failure, imap_trouble says why. */
MUST_CHECK bool imap_sent_clear(struct transaction *transaction, struct imap *imap,
				const struct account *account,
				const struct imap_directory *directory, int stop);

#endif
