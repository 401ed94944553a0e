/*
 * A program that loops would cost its whole time at every call. So for a minute after a task has
 * run out of time, that task is given far less: enough to do its work, if this time it does not
 * loop.
 */
#ifndef TURNPOST_SANDBOX_OVERRUNS_H
#define TURNPOST_SANDBOX_OVERRUNS_H

#include "base/arena.h"

/* What a job does, and for whom. One with no owner always has its whole time. */
struct task {
	const char *owner, *name;
	bool is_optional; /* it also gets less time after an overrun of anyone's */
};

struct overruns;

/* Any thread may use them. */
NEVER_NULL struct overruns *overruns_new(struct arena *arena);

/* The milliseconds that the task may now take. */
int overruns_allow(struct overruns *overruns, struct task task);
/* The task was allowed so many, and used them up. */
void overruns_note(struct overruns *overruns, struct task task, int milliseconds);
void overruns_forget(struct overruns *overruns, const char *owner);

#endif
