#include "table/commands/commands.h"

static const struct command_spec *const groups[] = {
	roster_commands, master_commands, seat_order_commands, clock_commands,    game_commands,
	player_commands, talk_commands,   dice_commands,       alliance_commands, file_commands,
	pin_commands,    entry_commands,  personal_commands,   delivery_commands, NULL};

const struct command_table all_commands = {groups, &masters_orders};
