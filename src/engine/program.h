/* Running an engine's program: confined, within its limits, and never longer than we live. */
#ifndef TURNPOST_ENGINE_PROGRAM_H
#define TURNPOST_ENGINE_PROGRAM_H

#include "base/text.h"

#define MOST_ENGINE_THREADS 256

struct program_limits {
	int64_t seconds, memory_bytes, disk_bytes, output_bytes;
};

struct program_call {
	const char *program;
	const char *verb, *seat; /* its arguments; the seat may be NULL */
	const char *service_folder, *turn_folder;
	int64_t turn, seed;
	struct program_limits limits;
};

enum program_end {
	PROGRAM_EXITED,
	PROGRAM_KILLED, /* by a signal that was not ours */
	PROGRAM_NOT_STARTED,
	PROGRAM_STOPPED, /* because we are stopping */
	PROGRAM_OVER_TIME,
	PROGRAM_OVER_MEMORY,
	PROGRAM_OVER_DISK,
	PROGRAM_OVER_OUTPUT,
	PROGRAM_OVER_THREADS,
};

struct program_result {
	enum program_end end;
	int status;            /* the exit status, or the signal */
	const char *complaint; /* why it was not started, for the operator */
	const char *output;    /* both streams as text; of a long one, the start and the end */
};

/* Returns once it and all that it started are gone. `stop`, unless -1, ends it when readable. */
struct program_result program_run(struct arena *arena, const struct program_call *call, int stop);

#endif
