/* Who may have which part in a game. Each check returns NULL, or why not. */
#ifndef TURNPOST_TABLE_ENTRY_ADMISSION_H
#define TURNPOST_TABLE_ENTRY_ADMISSION_H

#include "store/people/people.h"
#include "table/core/table.h"

/* Every part, past or present, that this person has had here under any of their addresses. */
struct members admission_parts_of(const struct table *table, const struct person *person);

/* `holder`, unless NULL, is the player whose place they would take. */
MUST_CHECK const struct message *admission_as_player(const struct table *table,
						     const struct person *person,
						     const struct member *holder);
MUST_CHECK const struct message *admission_as_master(const struct table *table,
						     const struct person *person);
MUST_CHECK const struct message *admission_as_watcher(const struct table *table,
						      const struct person *person);

/* Whether the holder of `alias` may become one person with its owner, in all their games. */
MUST_CHECK const struct message *admission_as_alias(struct transaction *transaction,
						    int64_t owner_id, const struct person *alias);

#endif
