/* Stopping and starting the clock, for the game master, for absent seats or for a failed script. */
#ifndef TURNPOST_TABLE_PLAY_PAUSES_H
#define TURNPOST_TABLE_PLAY_PAUSES_H

#include "games/api/failure.h"
#include "table/core/table.h"

/* Starts or stops the clock as the game master and the absent seats now require. */
void clock_review_pause(struct table *table);
/* The same after a stop that was nobody's choice: at least so many seconds are then left. */
void clock_review_pause_leaving(struct table *table, double seconds);

/* Whether the phase waits for the game master's own seat, and no other. */
bool clock_runs_for_master(const struct table *table);

/* The game master's pause, until a time or, with 0, until table_resume. The players are told. */
void table_pause(struct table *table, instant_t until);
void table_resume(struct table *table);
/* Says that the game goes on, and until when. */
const struct message *clock_resumed(const struct table *table);

/* The script has failed to end the phase. The clock stops until someone steps in, and all are told.
 */
void table_halt(struct table *table, struct game_failure failure);
/* Ends that, and any pause. The players get time to send other orders. */
void table_lift_halt(struct table *table);

#endif
