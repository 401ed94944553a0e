/*
 * Checking a large set-up takes a while, and bots take seconds. So each person's jobs run one at a
 * time, and so do all runs of bots, in the order in which they came.
 */
#ifndef TURNPOST_WEB_SETUP_WORK_QUEUE_H
#define TURNPOST_WEB_SETUP_WORK_QUEUE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/attributes.h"

struct queued_job {
	int64_t person_id;
	bool runs_bots;
};

/*
 * Waits for the job's turn, so the caller must hold no database connection. Fails at once if too
 * many would be waiting. Otherwise the job must stay in place until it has left.
 */
MUST_CHECK bool work_queue_enter(struct queued_job *job);
void work_queue_leave(struct queued_job *job);

#endif
