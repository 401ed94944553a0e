#include <stdio.h>
#include <stdlib.h>

#include "base/log.h"
#include "cli/subcommands.h"
#include "daemon/service_dir.h"
#include "table/core/record.h"

static int print_record(struct transaction *transaction, const char *name)
{
	const struct table *table = table_open(transaction, game_named(transaction->db, name));
	const char *lines = "";
	const struct message *wrong =
		table ? table_export(table, &lines)
		      : MESSAGE(transaction->arena, "lobby.no-such-game", ARG_TEXT("name", name));

	if (db_failed(transaction->db))
		return EXIT_FAILURE;
	if (wrong)
		return fail_with(transaction->arena, wrong);
	if (fputs(lines, stdout) != EOF)
		return EXIT_SUCCESS;
	log_error("cannot write the output: %m");
	return EXIT_FAILURE;
}

static int export(const struct arguments *arguments, struct service_dir *service_dir)
{
	struct transaction *transaction = transaction_begin_reading(&service_dir->service);
	int status = print_record(transaction, arguments->words.items[0]);

	transaction_end(transaction);
	return status;
}

const struct subcommand export_subcommand = {
	.name = "export",
	.usage = "NAME",
	.summary = "print the whole record of a game that is over",
	.min_words = 1,
	.max_words = 1,
	.run_on_service = export,
};
