/* `turnpost game check`: plays a script in many ways, and lists what is wrong with it. */
#ifndef TURNPOST_REFEREE_CHECK_CHECK_H
#define TURNPOST_REFEREE_CHECK_CHECK_H

#include "referee/check/findings.h"

#define USUAL_CHECKED_GAMES 100

struct check_plan {
	const struct game *game;
	struct facts files;
	const char *path;     /* by which the referee's scripts are to name the game */
	struct strings terms; /* players=N, seed=N and options, which are then not varied */
	int64_t games;        /* 0 for as many as are usual */
	double seconds;       /* of processor time */
};

struct check_report {
	struct check check;
	int64_t planned, games, ended, phases, twins;
};

/* Returns NULL, or what is wrong with the terms. */
MUST_CHECK const struct message *check_script(struct arena *arena, const struct check_plan *plan,
					      struct check_report *report);

#endif
