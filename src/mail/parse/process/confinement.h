/* Keeps a process that a message has taken over from reaching anything outside itself. */
#ifndef TURNPOST_MAIL_PARSE_PROCESS_CONFINEMENT_H
#define TURNPOST_MAIL_PARSE_PROCESS_CONFINEMENT_H

#include <linux/filter.h>

#include "base/arena.h"

/* The fork server's exit status, beside those of protocol.h, if the system cannot confine a worker.
 */
#define PARSER_UNCONFINED 4

/* Compiles the filter, once for all the workers. */
MUST_CHECK bool confinement_prepare(struct arena *arena, struct sock_fprog *filter);

/*
 * Closes all but standard output. From then on the process can use memory, write there and exit.
 * Any other system call fails with EPERM.
 */
MUST_CHECK bool confinement_enter(const struct sock_fprog *filter);

#endif
