/* The only functions that change a game's state. Each writes what it did into the record. */
#ifndef TURNPOST_TABLE_PLAY_PHASES_H
#define TURNPOST_TABLE_PLAY_PHASES_H

#include "games/api/failure.h"
#include "table/core/table.h"

/*
 * Seats the players and mails the first turn. Returns NULL, or why the game cannot start, and the
 * transaction must then be undone.
 */
MUST_CHECK const struct message *table_start(struct table *table);

/*
 * Takes a seat's whole sheet, or plays its move, in canonical spelling. If that ends the phase, the
 * next is opened and mailed.
 */
MUST_CHECK bool table_apply(struct table *table, struct member *player, struct strings orders,
			    struct refusal *refusal);

/* The same where a game master enters them. After a refusal the transaction must be undone. */
MUST_CHECK bool table_apply_by_master(struct table *table, struct member *player,
				      struct strings orders, struct refusal *refusal);

/* The same for a game master's orders to the game, which are an intervention. */
MUST_CHECK bool table_moderate(struct table *table, struct strings orders, struct refusal *refusal);

/* Call this once a seat has been added, left or handed on. The caller records that. */
void table_reseat(struct table *table);

/*
 * Ends an adjudicated game's closed turn, and mails the next. It takes over the record's entry,
 * which has the hashes of the reports. Returns NULL, or why the rules refuse the order.
 */
MUST_CHECK const struct message *table_release(struct table *table, const char *order,
					       json_t *entry);

/* Voids the sheet of a seat that has just been handed on, and leaves it owing one. */
void table_drop_sheet(struct table *table, struct member *player);

/*
 * Ends the phase, opens the next and mails it. `by` is "deadline", "ready" or "master". If the
 * game's script fails, nothing has changed.
 */
MUST_CHECK bool table_resolve(struct table *table, const char *by, struct game_failure *failure);

/*
 * Replaces the position with one that the game master made by `changes`, and mails it. Returns
 * NULL, or why the rules could not go on from it.
 */
MUST_CHECK const struct message *table_correct(struct table *table, const struct facts *position,
					       struct strings changes);

/* Opens a new phase from the state as the previous one opened. Returns NULL, or why not. */
MUST_CHECK const struct message *table_roll_back(struct table *table);

/* Goes on under another edition of the script, and mails that. Returns NULL, or why it cannot. */
MUST_CHECK const struct message *
table_change_edition(struct table *table, const struct game *edition, struct facts options);

/* Ends the game with no winner. */
void table_finish(struct table *table);

#endif
