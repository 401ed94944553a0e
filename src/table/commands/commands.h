/* The platform's commands, as one table. */
#ifndef TURNPOST_TABLE_COMMANDS_COMMANDS_H
#define TURNPOST_TABLE_COMMANDS_COMMANDS_H

#include "table/commands/context.h"
#include "table/core/settings.h"

/* Each is in the file of its name. */
extern const struct command_spec personal_commands[], player_commands[], talk_commands[],
	file_commands[], master_commands[], clock_commands[], pin_commands[], entry_commands[],
	roster_commands[], game_commands[], delivery_commands[], seat_order_commands[],
	masters_orders;

extern const struct command_spec dice_commands[], alliance_commands[];

extern const struct command_table all_commands;

#endif
