/* Puts letters in the outbox, each with whom the quota charges for it. */
#ifndef TURNPOST_TABLE_LETTERS_QUEUEING_H
#define TURNPOST_TABLE_LETTERS_QUEUEING_H

#include "store/mail/outbox.h"
#include "store/people/people.h"
#include "table/core/table.h"

/* The letter's game, and by default the transaction's cause, are charged for it. */
void letter_queue(struct transaction *transaction, struct posting posting,
		  const struct letter *letter);

/* Queues nothing for a bot, or for a member who has gone. */
void letter_send(struct table *table, const struct member *member, const struct letter *letter,
		 enum need need);

/*
 * Queues a letter that someone's request brought about, within the limits on answers and on mail
 * to unverified addresses. member_id may be 0. Returns whether it was queued.
 */
bool letter_send_limited(struct transaction *transaction, const struct person *person,
			 int64_t member_id, const struct letter *letter, enum need need);

#endif
