#include "web/setup/work_queue.h"

#include <glib.h>

#define JOBS_OF_ONE_PERSON 3
#define RUNS_OF_BOTS 4

static GQueue jobs = G_QUEUE_INIT;
static GMutex lock;
static GCond shortened;

struct jobs_ahead {
	int own, runs, own_runs;
};

/* All of them, for a job that is not in the queue. */
static struct jobs_ahead ahead_of(const struct queued_job *job)
{
	struct jobs_ahead ahead = {0};

	for (const GList *link = jobs.head; link && link->data != job; link = link->next) {
		const struct queued_job *other = link->data;
		bool is_own = other->person_id == job->person_id;
		bool both_run_bots = other->runs_bots && job->runs_bots;

		ahead.own += is_own;
		ahead.runs += both_run_bots;
		ahead.own_runs += is_own && both_run_bots;
	}
	return ahead;
}

bool work_queue_enter(struct queued_job *job)
{
	g_mutex_lock(&lock);

	struct jobs_ahead ahead = ahead_of(job);
	bool has_place =
		ahead.own < JOBS_OF_ONE_PERSON && ahead.runs < RUNS_OF_BOTS && !ahead.own_runs;

	if (has_place)
		g_queue_push_tail(&jobs, job);
	for (; has_place && (ahead.own || ahead.runs); ahead = ahead_of(job))
		g_cond_wait(&shortened, &lock);
	g_mutex_unlock(&lock);
	return has_place;
}

void work_queue_leave(struct queued_job *job)
{
	g_mutex_lock(&lock);
	g_queue_remove(&jobs, job);
	g_cond_broadcast(&shortened);
	g_mutex_unlock(&lock);
}
