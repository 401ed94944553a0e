/* Starting a game from a position that its game master chose. */
#ifndef TURNPOST_TABLE_PLAY_CHOSEN_POSITION_H
#define TURNPOST_TABLE_PLAY_CHOSEN_POSITION_H

#include "table/core/table.h"

/*
 * Keeps `typed`, lines of facts, for the start of a game that was just created. Returns NULL, or
 * why the rules take it with no number of seats; the reason is that for `likely_seats`.
 */
MUST_CHECK const struct message *position_choose(struct table *table, const char *typed,
						 int likely_seats);

bool position_is_chosen(const struct table *table);

/*
 * Lays the chosen position, if there is one, over the state that was just dealt. `changes` gets
 * the `set` and `unset` lines that this amounts to. Returns NULL, or why the rules refuse it.
 */
MUST_CHECK const struct message *position_lay(struct table *table, struct strings *changes);

#endif
