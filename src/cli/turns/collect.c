#include <stdlib.h>

#include "cli/subcommands.h"
#include "cli/turns/masters_table.h"
#include "daemon/service_dir.h"
#include "mail/in/inbox.h"
#include "table/documents/letter_parts.h"
#include "table/documents/recorded.h"
#include "table/documents/turn_folder.h"

/* A turn that has passed comes with its reports. */
static const struct message *write_turn(const struct table *table, int turn, const char *folder,
					struct letter *answer)
{
	struct arena *arena = table->arena;
	struct listing listing = folder_of_sheets(table, turn);
	struct documents reports = table_reports(table, turn);
	const char *salt = salt_of_reader(table, VIEWER_GM);

	if (salt)
		PUSH(arena, listing, {FOLDER_SALT, .text = text_format(arena, "%s\n", salt)});
	FOR_EACH (report, reports)
		folder_add_document(arena, &listing, "", report);
	letter_add_sheet_count(answer, table, turn);
	if (turn == table->phase_info.turn && turn_is_open(table))
		PUSH_MESSAGE(arena, answer->paragraphs, "sheets.may-change",
			     ARG_NUMBER("turn", turn));
	return folder_write(table, listing, folder);
}

static int collect_from(const struct arguments *arguments, struct transaction *transaction)
{
	const struct table *table = masters_table_open(transaction, arguments->words.items[0]);

	if (!table)
		return EXIT_FAILURE;

	int64_t turn = table->phase_info.turn;
	struct letter *answer = masters_answer(table);

	if (!arguments_number(arguments, "turn", 0, turn, &turn))
		return EXIT_USAGE;

	const struct message *wrong =
		write_turn(table, (int)turn, arguments->words.items[1], answer);

	return db_failed(transaction->db) ? EXIT_FAILURE
					  : masters_answer_print(table, answer, wrong);
}

static int collect(const struct arguments *arguments, struct service_dir *service_dir)
{
	inbox_catch_up(&service_dir->service, arguments->words.items[0]);

	struct transaction *transaction = transaction_begin_reading(&service_dir->service);
	int status = collect_from(arguments, transaction);

	transaction_end(transaction);
	return status;
}

static const struct flag flags[] = {
	{"turn", "NUMBER", "an earlier turn, which comes with its reports/"},
	{0},
};

const struct subcommand collect_subcommand = {
	.name = "collect",
	.usage = "NAME DIR",
	.summary = "write a turn's sheets into a folder, as seats.tsv and orders/",
	.flags = flags,
	.min_words = 2,
	.max_words = 2,
	.run_on_service = collect,
};
