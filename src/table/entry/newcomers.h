/* Joining a game that is running, where its rules allow that. */
#ifndef TURNPOST_TABLE_ENTRY_NEWCOMERS_H
#define TURNPOST_TABLE_ENTRY_NEWCOMERS_H

#include "store/people/people.h"
#include "table/core/table.h"

/* Whether the game can have one more player, in a new seat. Returns NULL, or why not. */
MUST_CHECK const struct message *room_for_new_seat(const struct table *table);
/* The same for a player who would take this holder's seat. */
MUST_CHECK const struct message *room_for_successor(const struct table *table,
						    const struct member *holder);

/* Gives a player who was just added the next seat number, records it, and mails them the game. */
void newcomer_seat(struct table *table, struct member *player, const struct person *person);

#endif
