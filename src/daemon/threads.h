/* Threads that are stopped together. */
#ifndef TURNPOST_DAEMON_THREADS_H
#define TURNPOST_DAEMON_THREADS_H

#include "base/arena.h"

struct threads {
	struct arena *arena;
	int stop; /* readable once they must end */
	LIST_OF(struct thread *) running;
};

struct threads threads_new(struct arena *arena);

/* Starts a thread that calls run(context, stop), which must return once `stop` is readable. */
void threads_add(struct threads *threads, void (*run)(void *, int), void *context);

/* Returns once all have ended. */
void threads_stop(struct threads *threads);

#endif
