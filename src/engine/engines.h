/* The engines that the operator has named. Nobody else can name a program. */
#ifndef TURNPOST_ENGINE_ENGINES_H
#define TURNPOST_ENGINE_ENGINES_H

#include "engine/program.h"
#include "model/facts.h"

#define VERB_START "start"
#define VERB_CHECK "check"
#define VERB_TURN "turn"

#define STATUS_REFUSING_SHEET 1

struct engines {
	struct facts programs; /* from a name in lower case to a path */
	const char *service_folder;
	struct program_limits limits;
	int64_t check_seconds;
};

/* Returns NULL, or says that there is no such engine, and which there are. */
const struct message *engine_unknown(struct arena *arena, const struct engines *engines,
				     const char *name);

struct engine_call {
	const char *name, *verb;
	seat_t seat; /* whose sheet to check, or 0 */
	const char *turn_folder;
	int64_t turn, seed;
};

struct engine_result {
	const struct message *failure; /* fit for a game master; NULL if it did its job */
	bool refuses_sheet;
	struct program_result program;
};

/* `stop` is as for program_run. */
struct engine_result engine_run(struct arena *arena, const struct engines *engines,
				struct engine_call call, int stop);

#endif
