/* Creating a game, and coming and going. Each function returns NULL, or why it refused. */
#ifndef TURNPOST_TABLE_LOBBY_H
#define TURNPOST_TABLE_LOBBY_H

#include "store/people.h"
#include "table/table.h"

/* `options` are NAME=VALUE words, the game's and the platform's alike. */
MUST_CHECK const struct message *lobby_create(struct visit *visit, const char *kind,
					      const char *name, struct strings options,
					      struct person *master, struct table **table);

/* Whether the operator lets this person create games by mail or on the web. */
bool lobby_may_create(struct visit *visit, const struct person *person);

/* Adds a player. A refusal after any of these may leave changes behind: undo the visit. */
MUST_CHECK const struct message *lobby_join(struct table *table, struct person *person,
					    const char *nick, struct member **player);
MUST_CHECK const struct message *lobby_add_bot(struct table *table, struct member **bot);

/* Adds a player, or with no person a bot, to follow the holder of a seat. The nick may be NULL. */
MUST_CHECK const struct message *lobby_add_successor(struct table *table,
						     const struct member *holder,
						     struct person *person, const char *nick,
						     struct member **player);

/* Adds a game master or a spectator. */
MUST_CHECK const struct message *lobby_admit(struct table *table, struct person *person,
					     enum role role, struct member **member);

/* Adds a game master to a game that has or had one, records and announces it, and welcomes them. */
MUST_CHECK const struct message *lobby_add_master(struct table *table, const char *address);

/* Tells a member who did not ask to be added that they are in the game. */
void lobby_welcome(struct table *table, struct member *member);

/* A nickname that is free, made from the address. */
const char *lobby_suggest_nick(const struct table *table, const char *address);

/* The member goes. A seat in a running game stays, and counts as absent. */
void lobby_leave(struct table *table, struct member *member);

#endif
