/* A game's clock: deadlines, reminders, pauses and pools. doc/clocks.md has the rules. */
#ifndef TURNPOST_TABLE_CLOCKS_H
#define TURNPOST_TABLE_CLOCKS_H

#include "table/table.h"

/* Sets the clock for a phase that opens now. */
void clock_open_phase(struct table *table);

/* The deadline of a phase that opened now, or 0 in a game with no clock. */
instant_t clock_full_deadline(const struct table *table);
/* The first time from this one on at which the game's options let a deadline fall. */
instant_t clock_next_slot(const struct table *table, instant_t time);
/* Moves the deadline, and the reminder with it. The caller records it and tells the players. */
void clock_set_deadline(struct table *table, instant_t deadline);

/* Charges the time that has passed to the pools of the seats that owe orders. */
void clock_charge_pools(struct table *table);
/* Says how much of their pool the member has left now. NULL if they have none. */
const struct message *clock_pool_notice(const struct table *table, const struct member *member);

/* Starts or stops the clock as the game master and the absent seats now require. */
void clock_review_pause(struct table *table);

/* Works out when the phase settles, and returns when the clock next needs attention, or 0. */
instant_t clock_plan(struct table *table);

/* Does all that has fallen due by the horizon. */
void clock_attend(struct table *table, instant_t horizon);

/* The game master's pause, until a time or, with 0, until table_resume. The players are told. */
void table_pause(struct table *table, instant_t until);
void table_resume(struct table *table);
/* Says that the game goes on, and until when. */
const struct message *clock_resumed(const struct table *table);

/* The earlier of two times, either of which may be none. */
instant_t earlier(instant_t one, instant_t other);

#endif
