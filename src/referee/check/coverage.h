/* Compares what a script declares with what the platform has, and with what its games came to. */
#ifndef TURNPOST_REFEREE_CHECK_COVERAGE_H
#define TURNPOST_REFEREE_CHECK_COVERAGE_H

#include "referee/check/trial.h"

/* Fails if the script uses a name of the platform's, and so could not be installed. */
MUST_CHECK bool inspect_clashes(struct check *check);

/* Notes the parts of the state, and the keys of `shown` that fit them. */
void cover_position(struct trial *trial);
/* What was never reached is a fault only if the play was thorough. */
void inspect_coverage(struct check *check, bool was_thorough);

#endif
