#include "daemon/script_failures.h"

#include "games/registry.h"
#include "table/letters/failures.h"
#include "table/play/commit.h"

static bool report(const struct service *service, struct game_failure failure)
{
	struct transaction *transaction = transaction_begin(service);

	transaction->gives_way = true;

	struct table *table = table_open(transaction, game_with_uid(transaction->db, failure.uid));

	/* A start that fails is refused to the master's face. */
	if (table && table->state && text_equal(game_edition(table->game), failure.edition))
		table_tell_of_failure(table, failure, false);

	bool is_done = transaction_commit(transaction);

	transaction_end(transaction);
	return is_done;
}

void script_failures_report(const struct service *service)
{
	struct arena *arena = arena_new();
	struct game_failures failures = game_failures_dequeue(arena);

	FOR_EACH (failure, failures)
		if (!report(service, *failure))
			game_failure_queue(arena, *failure);
	arena_free(arena);
}
