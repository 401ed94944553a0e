/* What a mail client's Unsubscribe button does. It needs no yes: only the reader has the key. */
#ifndef TURNPOST_TABLE_ENTRY_UNSUBSCRIBING_H
#define TURNPOST_TABLE_ENTRY_UNSUBSCRIBING_H

#include "table/core/transaction.h"

#define UNSUBSCRIBE_SUBJECT "unsubscribe"

/*
 * Ends the watching, invitations or mailed talk that the key was sent with. It never gives up a
 * seat, and mails the reader nothing. Returns false if the key is not for that.
 */
MUST_CHECK bool unsubscribe(struct transaction *transaction, struct key_claim claim);

static inline bool key_only_unsubscribes(struct key_claim claim)
{
	return claim.kind == KEY_END_WATCHING || claim.kind == KEY_END_INVITATIONS ||
	       claim.kind == KEY_END_TALK;
}

#endif
