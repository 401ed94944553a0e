/* The system calls that an engine may make. They close what Landlock leaves open. */
#ifndef TURNPOST_ENGINE_SYSTEM_CALLS_H
#define TURNPOST_ENGINE_SYSTEM_CALLS_H

#include "base/arena.h"

/*
 * Binds this process, which must lead its group, and all that it starts. Unless something else
 * keeps their signals in, they can signal only this process or the whole group. Sets errno.
 */
MUST_CHECK bool system_calls_restrict(struct arena *arena, bool signals_are_kept_in);

#endif
