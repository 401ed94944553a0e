#include "table/adjudication/commands/commands.h"

#include "table/commands/commands.h"

static const struct command_spec *const own_groups[] = {drafting_commands, fetching_commands, NULL};

const struct command_table adjudicating_commands = {own_groups};

const struct command_table *commands_at(struct arena *arena, const struct table *table)
{
	LIST_OF(const struct command_spec *) groups = {0};

	if (!table || table->fault || !table->game->views->is_adjudicated)
		return &all_commands;
	for (size_t i = 0; own_groups[i]; i++)
		PUSH(arena, groups, own_groups[i]);
	for (size_t i = 0; all_commands.groups[i]; i++)
		PUSH(arena, groups, all_commands.groups[i]);
	PUSH(arena, groups, NULL);
	return arena_copy(arena, &(struct command_table){groups.items, all_commands.masters_orders},
			  sizeof all_commands);
}
