#include "web/convoy.h"

#include <glib.h>
#include <pthread.h>
#include <stdbool.h>

/* So that some can work while others wait for the database or its disk. */
#define CONVOYS_AT_ONCE 3

struct road {
	pthread_mutex_t lock;
	int convoys;
	GQueue waiting;
};

struct traveller {
	void *load;
	enum {
		WAITS,
		LEADS,
		HAS_ARRIVED
	} state;
	pthread_cond_t called;
	GList link;
};

struct road *road_new(void)
{
	struct road *road = g_new0(struct road, 1);

	pthread_mutex_init(&road->lock, NULL);
	return road;
}

void road_free(struct road *road)
{
	pthread_mutex_destroy(&road->lock);
	g_free(road);
}

static struct traveller *next_waiting(struct road *road)
{
	const GList *first = g_queue_pop_head_link(&road->waiting);

	return first ? first->data : NULL;
}

/* Call it with the road locked. It unlocks it for the journey. */
static void lead(struct road *road, struct traveller *leader, void (*carry)(void **, size_t))
{
	struct traveller *convoy[MAX_CONVOY] = {leader};
	void *loads[MAX_CONVOY] = {leader->load};
	size_t count = 1;

	for (; count < MAX_CONVOY && (convoy[count] = next_waiting(road)); count++)
		loads[count] = convoy[count]->load;
	pthread_mutex_unlock(&road->lock);
	carry(loads, count);
	pthread_mutex_lock(&road->lock);

	struct traveller *successor = next_waiting(road);

	if (successor) {
		successor->state = LEADS;
		pthread_cond_signal(&successor->called);
	} else {
		road->convoys--;
	}
	for (size_t i = 1; i < count; i++) {
		convoy[i]->state = HAS_ARRIVED;
		pthread_cond_signal(&convoy[i]->called);
	}
}

void road_travel(struct road *road, void *load, void (*carry)(void **loads, size_t count))
{
	struct traveller traveller = {load, LEADS, PTHREAD_COND_INITIALIZER, {&traveller}};

	pthread_mutex_lock(&road->lock);
	if (road->convoys < CONVOYS_AT_ONCE) {
		road->convoys++;
	} else {
		traveller.state = WAITS;
		g_queue_push_tail_link(&road->waiting, &traveller.link);
	}
	while (traveller.state == WAITS)
		pthread_cond_wait(&traveller.called, &road->lock);
	if (traveller.state == LEADS)
		lead(road, &traveller, carry);
	pthread_mutex_unlock(&road->lock);
	pthread_cond_destroy(&traveller.called);
}
