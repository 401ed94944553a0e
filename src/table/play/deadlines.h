/* Where a deadline falls, and setting it. doc/masters/clocks.md has the rules. */
#ifndef TURNPOST_TABLE_PLAY_DEADLINES_H
#define TURNPOST_TABLE_PLAY_DEADLINES_H

#include "table/core/table.h"

/* Sets the clock for a phase that opens now. */
void clock_open_phase(struct table *table);

/* The deadline of a phase that opened then, or 0 in a game with no clock. */
instant_t deadline_from(const struct table *table, instant_t start);
/* The same for one that opened now. */
instant_t clock_full_deadline(const struct table *table);
/* The first time from this one on at which the game's options let a deadline fall. */
instant_t clock_next_slot(const struct table *table, instant_t time);
/* Moves the deadline, and the reminder with it. The caller records it and tells the players. */
void clock_set_deadline(struct table *table, instant_t deadline);

/* The player whose turn ends when their pool is empty, or NULL. */
struct member *player_on_pool(const struct table *table);

#endif
