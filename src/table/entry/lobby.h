/* Creating a game, and coming and going. Each function returns NULL, or why it refused. */
#ifndef TURNPOST_TABLE_ENTRY_LOBBY_H
#define TURNPOST_TABLE_ENTRY_LOBBY_H

#include "store/people/people.h"
#include "table/core/table.h"

/* `options` are NAME=VALUE words, the game's and the platform's alike. */
MUST_CHECK const struct message *lobby_create(struct transaction *transaction, const char *kind,
					      const char *name, struct strings options,
					      struct person *master, struct table **table);
/* The same with the kind and options of another game. */
MUST_CHECK const struct message *lobby_create_like(const struct table *model, const char *name,
						   struct person *master, struct table **table);

/* Whether the operator lets this person create games by mail or on the web. */
bool lobby_may_create(struct transaction *transaction, const struct person *person);
/* The operator's spelling of an address that they let do so by name; otherwise NULL. */
const char *lobby_creator_named(struct transaction *transaction, const char *address);

/* Checks nothing. With no person it adds a bot. It settles the person's request, if they made one.
 */
NEVER_NULL struct member *lobby_add_member(struct table *table, struct person *person,
					   enum role role, const char *nick);

/*
 * Adds a player, who in a running game is also seated, announced and mailed. A refusal after any of
 * these may leave changes behind: undo the transaction.
 */
MUST_CHECK const struct message *lobby_join(struct table *table, struct person *person,
					    const char *nick, struct member **player);
MUST_CHECK const struct message *lobby_add_bot(struct table *table, struct member **bot);
MUST_CHECK const struct message *lobby_add_watcher(struct table *table, struct person *person,
						   struct member **watcher);
/* Adds a game master to a game that has or had one, and records and announces it. */
MUST_CHECK const struct message *lobby_add_master(struct table *table, struct person *person,
						  struct member **master);

/* Tells everyone that a player has joined, and the game masters from where. */
void lobby_announce_player(struct table *table, struct member *player, const struct person *person);
/* Tells a member who gets no answer of ours that they are in the game. */
void lobby_welcome(struct table *table, struct member *member);
/* The same, and it takes the ranking of seats that came with their request, which may be NULL. */
void lobby_welcome_ranking(struct table *table, struct member *member, const char *typed_ranking);

/* The member goes. A seat in a running game stays, and counts as absent or as left. */
void lobby_leave(struct table *table, struct member *member);
/* The same at a game master's word. They are told, and cannot come back by themselves. */
void lobby_remove(struct table *table, struct member *member);
/* The last mail to a member, with no key. Send it before they lose their standing. */
void lobby_send_farewell(struct table *table, const struct member *member, const char *subject,
			 const char *notice);

#endif
