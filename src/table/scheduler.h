/*
 * The work that time brings. Each step does one piece and returns the seconds until there may be
 * more: 0 to be called again at once. Any number of processes may run them together.
 */
#ifndef TURNPOST_TABLE_SCHEDULER_H
#define TURNPOST_TABLE_SCHEDULER_H

#include "table/service.h"

/* What a step returns when it has nothing in sight, and after a failure. */
#define IDLE_SECONDS 30.0
#define RETRY_SECONDS 2.0

/* A daemon calls this once as it starts, to note the time in which none was running. */
void scheduler_begin(const struct service *service);

/* Attends to a few games that are due: resolves their phases, or sends reminders and digests. */
double scheduler_step(const struct service *service);

/* Has one game's bots send their orders. They think while nothing is locked. */
double bots_step(const struct service *service);

/* The same for every game whose bots are due, for a process that is no daemon. */
void bots_catch_up(const struct service *service);

#endif
