#include <stdio.h>
#include <stdlib.h>

#include "base/log.h"
#include "cli/home.h"
#include "cli/subcommands.h"
#include "table/record.h"

static int print_record(struct visit *visit, const char *name)
{
	const struct table *table = table_open(visit, game_named(visit->db, name));
	const char *lines = "";
	const struct message *wrong =
		table ? table_export(table, &lines)
		      : MESSAGE(visit->arena, "lobby.no-such-game", ARG_TEXT("name", name));

	if (db_failed(visit->db))
		return EXIT_FAILURE;
	if (wrong)
		return fail_with(visit->arena, wrong);
	if (fputs(lines, stdout) != EOF)
		return EXIT_SUCCESS;
	log_error("cannot write the output: %m");
	return EXIT_FAILURE;
}

static int export(const struct arguments *arguments)
{
	const struct home *home = home_open(arguments->arena, home_folder(arguments));

	if (!home)
		return EXIT_FAILURE;

	struct visit *visit = visit_begin_reading(&home->service);
	int status = print_record(visit, arguments->words.items[0]);

	visit_end(visit);
	return status;
}

const struct subcommand export_subcommand = {
	.name = "export",
	.usage = "NAME",
	.summary = "print the whole record of a game that is over",
	.min_words = 1,
	.max_words = 1,
	.run = export,
};
