/* Moves deadlines, so that our downtime costs no player a turn. */
#ifndef TURNPOST_TABLE_PLAY_OUTAGES_H
#define TURNPOST_TABLE_PLAY_OUTAGES_H

#include "table/core/table.h"

/*
 * Moves the end of the phase clear of the outages that have ended and of late turn mail. Doing it
 * again changes nothing. Returns whether the phase must wait for an outage that still lasts.
 */
bool outages_make_good(struct table *table, instant_t horizon);

#endif
