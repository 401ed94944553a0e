#include <stdlib.h>
#include <sys/stat.h>

#include "base/file_logged.h"
#include "cli/subcommands.h"
#include "cli/turns/masters_table.h"
#include "daemon/service_dir.h"
#include "table/adjudication/delivery.h"
#include "table/adjudication/reports.h"
#include "table/play/commit.h"

static int deliver_to(const struct arguments *arguments, struct transaction *transaction)
{
	const char *path = arguments->words.items[1];
	enum delivery_mode mode =
		arguments_flag(arguments, "correct") ? DELIVER_CORRECTIONS : DELIVER_DRAFTS;
	struct buffer zip = {transaction->arena};
	struct stat status;
	bool is_zip = stat(path, &status) == 0 && S_ISREG(status.st_mode);

	if (is_zip && !load_file(path, &zip))
		return EXIT_FAILURE;

	struct table *table = masters_table_open(transaction, arguments->words.items[0]);

	if (!table)
		return EXIT_FAILURE;

	struct letter *answer = masters_answer(table);
	const struct message *wrong =
		is_zip ? deliver_zip(table,
				     &(struct attachment){path, buffer_text(&zip), zip.length},
				     mode, &answer->paragraphs)
		       : deliver_folder(table, path, mode, &answer->paragraphs);

	if (!wrong && mode == DELIVER_DRAFTS)
		letter_add_drafts(answer, table);
	if (wrong ? db_failed(transaction->db) : !transaction_commit(transaction))
		return EXIT_FAILURE;
	return masters_answer_print(table, answer, wrong);
}

static int deliver(const struct arguments *arguments, struct service_dir *service_dir)
{
	struct transaction *transaction = transaction_begin(&service_dir->service);
	int status = deliver_to(arguments, transaction);

	transaction_end(transaction);
	return status;
}

static const struct flag flags[] = {
	{"correct", NULL, "correct the turn last released: send again those reports that differ"},
	{0},
};

const struct subcommand deliver_subcommand = {
	.name = "deliver",
	.usage = "NAME DIR",
	.summary = "take the reports/ of a folder, or a zip, as drafts",
	.flags = flags,
	.min_words = 2,
	.max_words = 2,
	.run_on_service = deliver,
};
