/* A seat, a game master's part or an alias, which its reader gets only by saying yes. */
#ifndef TURNPOST_TABLE_ENTRY_OFFERS_H
#define TURNPOST_TABLE_ENTRY_OFFERS_H

#include "store/people/people.h"
#include "store/people/questions.h"
#include "table/core/table.h"

/*
 * Mails an offer of a part in the game, with the purpose, sponsor, nick and holder of `terms`. It
 * takes the place of earlier ones to that person, or of that seat. Returns NULL, or why not.
 */
MUST_CHECK const struct message *offer_part(struct table *table, const struct person *sponsor,
					    const struct person *person, struct question terms);

/* Asks the holder of an address whether it is the owner's too. Returns NULL, or why not. */
MUST_CHECK const struct message *offer_alias(struct transaction *transaction,
					     const struct person *owner, const char *address);

#endif
