/*
 * What a new process does to itself before it becomes an engine. Landlock and seccomp need no
 * privilege and no namespace, so they also work where a distribution or a unit file forbids those.
 */
#ifndef TURNPOST_ENGINE_CONFINEMENT_H
#define TURNPOST_ENGINE_CONFINEMENT_H

#include "base/text.h"

/* The hidden subcommand that calls confinement_main. */
#define CONFINING_SUBCOMMAND "engine-confine"

/*
 * A socket to the parent, which takes back any complaint. It brings the seed, as leave to go on:
 * anyone on the machine could read that in a command line.
 */
#define PARENT_DESCRIPTOR 3

/* The subcommand's words. The engine's own arguments follow the program. */
enum confining_word {
	WORD_SERVICE_FOLDER,
	WORD_TURN_FOLDER,
	WORD_MEMORY_BYTES,
	WORD_FILE_BYTES,
	WORD_TURN,
	WORD_PROGRAM,
};

/* Returns an exit status, and only if the engine could not be confined or started. */
int confinement_main(struct arena *arena, struct strings words);

/* The folder that the program may read as its own. NULL if that would show the service's folder. */
const char *confinement_own_folder(struct arena *arena, const char *program,
				   const char *service_folder);

#endif
