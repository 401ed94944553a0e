/* The benchmark's surroundings: a temporary folder, one PostgreSQL cluster, and child processes. */
#ifndef TURNPOST_TESTS_BENCH_RIG_H
#define TURNPOST_TESTS_BENCH_RIG_H

#include <stdnoreturn.h>
#include <sys/types.h>

#include "model/facts.h"

struct rig {
	struct arena *arena; /* the main thread's */
	const char *program, *baselines, *modules;
	double scale; /* of every length of time and number of games */
	const char *folder;
	pid_t postmaster;
};

/* From here on, a signal or a run that lasts too long ends in rig_fail. */
void rig_open(struct rig *rig);
void rig_close(void);
/* Says why, stops all that was started, and exits. Any thread may call it. */
noreturn void rig_fail(const char *format, ...) PRINTF_LIKE(1, 2);

/* At least 1. */
int rig_scaled(const struct rig *rig, int full);

/* Creates a database, and returns its URL. */
const char *rig_add_database(const struct rig *rig, const char *name);
void rig_drop_database(const struct rig *rig, const char *name);
/* Keeps the writes so far out of the time that is measured next. */
void rig_flush(const struct rig *rig);

/* Two at a time at most. `words` end in NULL. Its standard output can be read from `output`. */
pid_t child_start(const char *const *words, struct facts variables, const char *log, int *output);
/* Sends the signal, unless it is 0, and fails the run unless the child then exits well. */
void child_finish(pid_t pid, int signal_number);
/* Both of those. Returns the standard output. */
const char *child_run(struct arena *arena, const char *const *words, struct facts variables);

#endif
