#include "daemon/pruner.h"

#include <inttypes.h>

#include "base/log.h"
#include "mail/net/stop.h"
#include "store/service/pruning.h"
#include "table/core/transaction.h"

#define SECONDS_BETWEEN_BATCHES 0.05

static void sweep(const struct pruner *pruner, int stop)
{
	int64_t total = 0, gone;

	do {
		struct transaction *transaction = transaction_prepare(pruner->service);

		gone = prune_some(transaction->db, pruner->keep_seconds);
		total += gone;
		transaction_end(transaction);
	} while (gone && !stop_comes_within(stop, SECONDS_BETWEEN_BATCHES));
	if (total)
		log_info("pruned %" PRId64 " old mails, answers, questions and sign-ins", total);
}

void pruner_run(void *context, int stop)
{
	do
		sweep(context, stop);
	while (!stop_comes_within(stop, HOUR));
}
