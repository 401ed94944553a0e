/* What time brings to a game: reminders, returns and the end of a phase. doc/masters/clocks.md
 * has the rules. */
#ifndef TURNPOST_TABLE_PLAY_CLOCKS_H
#define TURNPOST_TABLE_PLAY_CLOCKS_H

#include "table/core/table.h"

/* Works out when the phase settles, and returns when the clock next needs attention, or 0. */
instant_t clock_plan(struct table *table);

/* Does all that has fallen due by the horizon. */
void clock_attend(struct table *table, instant_t horizon);

#endif
