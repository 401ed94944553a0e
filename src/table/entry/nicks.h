/* Which nicknames a player may take. */
#ifndef TURNPOST_TABLE_ENTRY_NICKS_H
#define TURNPOST_TABLE_ENTRY_NICKS_H

#include "table/core/table.h"

/* What does not depend on the game or its players. Returns NULL, or why it is no nickname. */
MUST_CHECK const struct message *nick_check_form(struct arena *arena, const char *nick);
/* Returns NULL if it is free at this table. That of `holder`, who may be NULL, counts as free. */
MUST_CHECK const struct message *nick_check(const struct table *table, const char *nick,
					    const struct member *holder);

/* A nickname that is free, made from the address; with NULL, for a bot. */
const char *nick_suggest(const struct table *table, const char *address);

#endif
