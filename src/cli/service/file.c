#include <stdio.h>
#include <stdlib.h>

#include "base/log.h"
#include "cli/subcommands.h"
#include "daemon/service_dir.h"
#include "store/files/files.h"
#include "table/core/transaction.h"

static int print_content(struct transaction *transaction, const char *id)
{
	struct attachment file;
	bool found = file_load(transaction->db, transaction->arena, id, &file);

	if (db_failed(transaction->db))
		return EXIT_FAILURE;
	if (!found)
		return fail_with(transaction->arena,
				 MESSAGE(transaction->arena, "attached.unknown"));
	if (fwrite(file.bytes, 1, file.size, stdout) == file.size)
		return EXIT_SUCCESS;
	log_error("cannot write the output: %m");
	return EXIT_FAILURE;
}

static int print_file(const struct arguments *arguments, struct service_dir *service_dir)
{
	struct transaction *transaction = transaction_begin_reading(&service_dir->service);
	int status = print_content(transaction, arguments->words.items[0]);

	transaction_end(transaction);
	return status;
}

const struct subcommand file_subcommand = {
	.name = "file",
	.usage = "ID",
	.summary = "print a stored file, for a reader whom mail cannot bring it",
	.min_words = 1,
	.max_words = 1,
	.run_on_service = print_file,
};
