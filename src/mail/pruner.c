#include "mail/pruner.h"

#include <inttypes.h>

#include "base/log.h"
#include "mail/stop.h"
#include "store/pruning.h"

#define SECONDS_BETWEEN_BATCHES 0.05

static void sweep(const struct pruner *pruner, int stop)
{
	int64_t total = 0, gone;

	do {
		struct visit *visit = visit_prepare(pruner->service);

		gone = prune_some(visit->db, pruner->keep_seconds);
		total += gone;
		visit_end(visit);
	} while (gone && !stop_comes_within(stop, SECONDS_BETWEEN_BATCHES));
	if (total)
		log_info("pruned %" PRId64 " old mails, questions and sign-ins", total);
}

void pruner_run(void *context, int stop)
{
	do
		sweep(context, stop);
	while (!stop_comes_within(stop, HOUR));
}
