/* Lists games' options under a subcommand's help. */
#ifndef TURNPOST_CLI_OPTION_HELP_H
#define TURNPOST_CLI_OPTION_HELP_H

#include "model/options.h"

void print_options(struct arena *arena, const char *whose, const struct option_spec *specs);
/* The same for each game in the registry. */
void print_game_options(struct arena *arena);

#endif
