/* What becomes of one stored message. */
#ifndef TURNPOST_MAIL_IN_PROCESS_H
#define TURNPOST_MAIL_IN_PROCESS_H

#include "mail/parse/incoming.h"
#include "store/mail/inbox.h"
#include "table/core/transaction.h"

/* Parses it, which needs no transaction. Fails only if the parser could not be run. */
MUST_CHECK bool judge_read(struct transaction *transaction, const struct inbox_row *row,
			   struct incoming *incoming);

/* Acts on it and marks it as judged, if the transaction then commits. Returns a word for the log.
 */
const char *judge_settle(struct transaction *transaction, const struct inbox_row *row,
			 const struct incoming *incoming);

#endif
