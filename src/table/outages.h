/* Moves deadlines, so that our downtime costs no player a turn. */
#ifndef TURNPOST_TABLE_OUTAGES_H
#define TURNPOST_TABLE_OUTAGES_H

#include "table/table.h"

/*
 * Moves the end of the phase clear of the outages that have ended and of late turn mail. Doing it
 * again changes nothing. Returns whether the phase must wait for an outage that still lasts.
 */
bool outages_make_good(struct table *table, instant_t horizon);

/* The seconds from then until now that lay in no outage. */
double seconds_in_service(const struct table *table, instant_t since);

#endif
