/* What a game needs once a jump of the clock has moved its times; see store/service/clock_jumps.h.
 */
#ifndef TURNPOST_TABLE_PLAY_RETIMING_H
#define TURNPOST_TABLE_PLAY_RETIMING_H

#include "store/service/clock_jumps.h"
#include "table/core/table.h"

/*
 * Gives back the deadline, pause and absences that a wrong clock cut short, leaves the players time
 * to answer, and tells them.
 */
void table_retime(struct table *table, const struct retimed_game *game);

#endif
