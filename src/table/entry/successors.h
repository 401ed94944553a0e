/* Giving a seat to a new holder. Each function returns NULL, or why it refused. */
#ifndef TURNPOST_TABLE_ENTRY_SUCCESSORS_H
#define TURNPOST_TABLE_ENTRY_SUCCESSORS_H

#include "store/people/people.h"
#include "table/core/table.h"

/* Whether this game master may take the seat from its holder. */
MUST_CHECK const struct message *seat_check_release(const struct table *table,
						    const struct member *master,
						    const struct member *holder);

/* Gives a seat to another player, or with no person to a bot. The nick may be NULL. */
MUST_CHECK const struct message *seat_hand_over(struct table *table, struct member *holder,
						struct person *person, const char *nick,
						struct member **newcomer);

/* Moves a player to another address, with their nickname, sheet, clock and pinned key. */
MUST_CHECK const struct message *seat_readdress(struct table *table, struct member *holder,
						struct person *person, struct member **moved);

#endif
