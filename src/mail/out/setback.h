/*
 * What becomes of a letter that did not go out. An answer only raises a suspicion, and how other
 * mail fares decides: a refusal that hits everyone is ours. Until then the letter is kept.
 */
#ifndef TURNPOST_MAIL_OUT_SETBACK_H
#define TURNPOST_MAIL_OUT_SETBACK_H

#include "mail/out/delivery.h"
#include "mail/out/sender.h"
#include "store/mail/outbox.h"
#include "table/core/transaction.h"

/* Ends the letter's lease. Call it outside a transaction. */
void setback_settle(struct senders *senders, struct transaction *transaction,
		    const struct outbox_row *row, struct delivery delivery);

#endif
