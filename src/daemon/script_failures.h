/* Passes on the failures of scripts that any thread has met, as in a mail, a page or a refusal. */
#ifndef TURNPOST_DAEMON_SCRIPT_FAILURES_H
#define TURNPOST_DAEMON_SCRIPT_FAILURES_H

#include "table/core/service.h"

/* Tells each game's masters. What it cannot store now stays queued for its next call. */
void script_failures_report(const struct service *service);

#endif
