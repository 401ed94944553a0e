/* The commands that only an adjudicated game has. Their words are in the game's catalogue. */
#ifndef TURNPOST_TABLE_ADJUDICATION_COMMANDS_COMMANDS_H
#define TURNPOST_TABLE_ADJUDICATION_COMMANDS_COMMANDS_H

#include "table/commands/context.h"

/* Each is in the file of its name. */
extern const struct command_spec fetching_commands[], drafting_commands[];

extern const struct command_table adjudicating_commands;

/* All the commands that can be given at this table, which may be NULL. */
const struct command_table *commands_at(struct arena *arena, const struct table *table);

#endif
