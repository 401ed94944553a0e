#include "web/api/group_commit.h"

#include <glib.h>
#include <pthread.h>
#include <stdbool.h>

/* So that some can work while others wait for the database or its disk. */
#define GROUPS_AT_ONCE 3

struct commit_queue {
	pthread_mutex_t lock;
	int running;
	GQueue waiting;
};

struct waiter {
	void *item;
	enum {
		WAITS,
		LEADS,
		IS_DONE
	} state;
	pthread_cond_t called;
	GList link;
};

struct commit_queue *commit_queue_new(void)
{
	struct commit_queue *commit_queue = g_new0(struct commit_queue, 1);

	pthread_mutex_init(&commit_queue->lock, NULL);
	return commit_queue;
}

void commit_queue_free(struct commit_queue *commit_queue)
{
	pthread_mutex_destroy(&commit_queue->lock);
	g_free(commit_queue);
}

static struct waiter *next_waiting(struct commit_queue *commit_queue)
{
	const GList *first = g_queue_pop_head_link(&commit_queue->waiting);

	return first ? first->data : NULL;
}

/* Call it with the queue locked. It unlocks it while the group runs. */
static void lead(struct commit_queue *commit_queue, struct waiter *leader,
		 void (*run_group)(void **, size_t))
{
	struct waiter *group[MAX_GROUP] = {leader};
	void *items[MAX_GROUP] = {leader->item};
	size_t count = 1;

	for (; count < MAX_GROUP && (group[count] = next_waiting(commit_queue)); count++)
		items[count] = group[count]->item;
	pthread_mutex_unlock(&commit_queue->lock);
	run_group(items, count);
	pthread_mutex_lock(&commit_queue->lock);

	struct waiter *successor = next_waiting(commit_queue);

	if (successor) {
		successor->state = LEADS;
		pthread_cond_signal(&successor->called);
	} else {
		commit_queue->running--;
	}
	for (size_t i = 1; i < count; i++) {
		group[i]->state = IS_DONE;
		pthread_cond_signal(&group[i]->called);
	}
}

void commit_queue_run(struct commit_queue *commit_queue, void *item,
		      void (*run_group)(void **items, size_t count))
{
	struct waiter waiter = {item, LEADS, PTHREAD_COND_INITIALIZER, {&waiter}};

	pthread_mutex_lock(&commit_queue->lock);
	if (commit_queue->running < GROUPS_AT_ONCE) {
		commit_queue->running++;
	} else {
		waiter.state = WAITS;
		g_queue_push_tail_link(&commit_queue->waiting, &waiter.link);
	}
	while (waiter.state == WAITS)
		pthread_cond_wait(&waiter.called, &commit_queue->lock);
	if (waiter.state == LEADS)
		lead(commit_queue, &waiter, run_group);
	pthread_mutex_unlock(&commit_queue->lock);
	pthread_cond_destroy(&waiter.called);
}
