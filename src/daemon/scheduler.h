/*
 * The work that time brings. Each step does one piece and returns the seconds until there may be
 * more: 0 to be called again at once. Any number of processes may run them together.
 */
#ifndef TURNPOST_DAEMON_SCHEDULER_H
#define TURNPOST_DAEMON_SCHEDULER_H

#include "table/core/service.h"

/* A daemon calls this once as it starts, to note the time in which none was running. */
void scheduler_begin(const struct service *service);

/* Attends to a few games that are due: resolves their phases, or sends reminders and digests. */
double scheduler_step(const struct service *service);

/* Gives one game's bots one move, and games take turns. Bots think while nothing is locked. */
double bots_step(const struct service *service);

/*
 * For a command, and only while no daemon runs: follows any change of the clock, has engines run
 * the turns that have closed, and has bots move until their games wait for a person. Bots that are
 * on their own, and could go on to the end of their game, get one move.
 */
void work_catch_up(const struct service *service);

#endif
