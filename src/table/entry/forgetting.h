#ifndef TURNPOST_TABLE_ENTRY_FORGETTING_H
#define TURNPOST_TABLE_ENTRY_FORGETTING_H

#include "store/people/people.h"
#include "table/core/transaction.h"

struct forgotten {
	struct strings addresses;
	struct strings games_left;
	struct strings records; /* the games in whose record someone wrote one of the addresses */
};

/* Takes the person out of all their games, and erases every address that is theirs. */
struct forgotten person_forget(struct transaction *transaction, const struct person *person);

#endif
