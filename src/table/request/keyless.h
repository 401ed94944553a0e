/* Orders in a fresh mail, which has only a From address to say whose they are. */
#ifndef TURNPOST_TABLE_REQUEST_KEYLESS_H
#define TURNPOST_TABLE_REQUEST_KEYLESS_H

#include "table/request/request.h"

NAMED_LIST(answers, struct answer);

/*
 * Carries nothing out. Gives an answer for the registered address from each of the person's games
 * that the text has orders for: a question, or why they cannot count. The subject may be NULL.
 */
struct answers keyless_orders_ask(struct transaction *transaction, const struct request *request,
				  const char *subject);

/* Whether a mail to a mailbox that may be somebody's own is meant as orders in a game. */
bool keyless_has_orders(struct transaction *transaction, int64_t person_id, const char *text,
			const char *subject);

#endif
