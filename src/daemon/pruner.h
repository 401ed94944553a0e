/* Keeps old mail from piling up. */
#ifndef TURNPOST_DAEMON_PRUNER_H
#define TURNPOST_DAEMON_PRUNER_H

#include "table/core/service.h"

struct pruner {
	const struct service *service;
	int64_t keep_seconds;
};

/* The body of one thread. It takes a struct pruner, and returns once `stop` is readable. */
void pruner_run(void *context, int stop);

#endif
