/* The seats that those in a lobby would like. play/seats.h deals by them. */
#ifndef TURNPOST_TABLE_ENTRY_PREFERENCES_H
#define TURNPOST_TABLE_ENTRY_PREFERENCES_H

#include "table/core/table.h"

/* Returns NULL, or why this game does not now take a ranking. */
MUST_CHECK const struct message *preferences_closed(const struct table *table);

/* Takes what was typed after `prefer`. Returns NULL, or what is wrong. */
MUST_CHECK const struct message *preferences_set(struct table *table, struct member *player,
						 const char *typed);

/* The player's ranking, or else how to give one; NULL if the game takes none. The player may be
 * NULL. */
const struct message *preferences_notice(const struct table *table, const struct member *player);

#endif
