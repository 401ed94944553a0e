/*
 * Requests that come while others are being carried out wait, and then go together: the thread of
 * one does the work of all. A request that finds the queue idle goes at once, alone.
 */
#ifndef TURNPOST_WEB_API_GROUP_COMMIT_H
#define TURNPOST_WEB_API_GROUP_COMMIT_H

#include <stddef.h>

#define MAX_GROUP 16

struct commit_queue;

struct commit_queue *commit_queue_new(void);
void commit_queue_free(struct commit_queue *commit_queue);

/*
 * Returns once `run_group` has been called, on any thread, with this load among others in their
 * order of coming. All who use a queue must give the same function.
 */
void commit_queue_run(struct commit_queue *commit_queue, void *item,
		      void (*run_group)(void **items, size_t count));

#endif
