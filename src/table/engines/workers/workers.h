/*
 * Running engines. Each step does one piece of work, and returns the seconds until there may be
 * more: 0 to be called again at once. Any number of processes may take steps together. `stop`,
 * unless -1, cuts a step short when it becomes readable, and its work is then left to do again.
 */
#ifndef TURNPOST_TABLE_ENGINES_WORKERS_WORKERS_H
#define TURNPOST_TABLE_ENGINES_WORKERS_WORKERS_H

#include "table/core/service.h"

/* runner.c: runs one closed turn, and publishes all that came of it or nothing. */
double engine_run_step(const struct service *service, int stop);
/* checker.c: checks one sheet. */
double engine_check_step(const struct service *service, int stop);

#endif
