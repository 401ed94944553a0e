/* Prints what `turnpost game check` has found. */
#ifndef TURNPOST_CLI_REFEREE_CHECK_OUTPUT_H
#define TURNPOST_CLI_REFEREE_CHECK_OUTPUT_H

#include "referee/check/check.h"

/* The referee's scripts go in a new temporary folder, with a link to the game at `path`. */
void print_check_report(struct arena *arena, const struct check_report *report, const char *path);

#endif
