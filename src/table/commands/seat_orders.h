/* A game master enters or corrects a seat's orders, as when they came by telephone. */
#ifndef TURNPOST_TABLE_COMMANDS_SEAT_ORDERS_H
#define TURNPOST_TABLE_COMMANDS_SEAT_ORDERS_H

#include "table/commands/context.h"

#define SEAT_ORDERS_COMMAND "orders"

/* Returns NULL, or why no game master can give orders for this seat now. */
const struct message *seat_orders_barred(const struct table *table, const struct member *player);

/* Finds the player whom the word names. Returns NULL, or why their orders cannot be entered. */
MUST_CHECK const struct message *seat_orders_find_player(const struct command_context *context,
							 const char *word, struct member **player);

/* Mails the player this news at once, with the orders that now stand. */
void seat_orders_tell_player(struct table *table, struct member *player,
			     const struct message *news);

#endif
