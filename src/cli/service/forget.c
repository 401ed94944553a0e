#include <stdio.h>
#include <stdlib.h>

#include "cli/subcommands.h"
#include "daemon/service_dir.h"
#include "mail/in/inbox.h"
#include "table/entry/forgetting.h"
#include "table/play/commit.h"

static void print_list(struct arena *arena, const char *heading, struct strings items)
{
	if (items.count)
		printf("%s: %s\n", heading, strings_join(arena, items, ", "));
}

static int forget(const struct arguments *arguments, struct service_dir *service_dir)
{
	struct arena *arena = arguments->arena;
	const char *address = arguments->address;

	/* Their mail that is still to be judged would bring the address back. */
	inbox_catch_up(&service_dir->service, NULL);

	struct transaction *transaction = transaction_begin(&service_dir->service);
	const struct person *person = person_find(transaction->db, address);
	struct forgotten forgotten = {0};

	if (person)
		forgotten = person_forget(transaction, person);
	else
		db_fail(transaction->db, "nobody here has the address %s", address);

	bool is_done = transaction_commit(transaction);

	if (is_done) {
		print_list(arena, "Erased", forgotten.addresses);
		print_list(arena, "They have left", forgotten.games_left);
		print_list(
			arena,
			"Someone wrote the address into the orders of these games, whose records cannot change",
			forgotten.records);
		puts("Backups and the mail account itself are as they were.");
	}
	transaction_end(transaction);
	return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct subcommand forget_subcommand = {
	.name = "forget",
	.usage = "ADDR",
	.summary = "take a person out of their games, and erase all their addresses",
	.min_words = 1,
	.max_words = 1,
	.takes_address = true,
	.run_on_service = forget,
};
