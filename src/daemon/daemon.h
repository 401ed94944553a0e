/* The threads of `serve` and `demo`. */
#ifndef TURNPOST_DAEMON_DAEMON_H
#define TURNPOST_DAEMON_DAEMON_H

#include "daemon/service_dir.h"

struct daemon;

/* Blocks the signals to stop for daemon_wait, so call it before any thread starts. */
NEVER_NULL struct daemon *daemon_new(struct service_dir *service_dir);

/* Starts all but the web: the judge, the scheduler, the bots, and mail in and out. */
MUST_CHECK bool daemon_start(struct daemon *daemon);

/* Returns when the process is told to stop. */
void daemon_wait(struct daemon *daemon);

/* Lets each thread finish its step, and frees the daemon. */
void daemon_stop(struct daemon *daemon);

#endif
