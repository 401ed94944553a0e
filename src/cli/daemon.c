#include "cli/daemon.h"

#include <malloc.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/log.h"
#include "cli/transports.h"
#include "mail/in/inbox.h"
#include "table/scheduler.h"

/* When many games fall due together, one works while the other waits for the disk. */
#define TIMEKEEPERS 2

struct thread {
	pthread_t id;
	void (*run)(void *, int);
	void *context;
	int stop;
};

struct worker {
	struct pool *pool;
	enum channel channel;
	double (*step)(void *);
	void *context;
};

struct daemon {
	struct arena *arena;
	struct home *home;
	sigset_t stop_signals;
	int stop; /* readable once the threads must end */
	LIST_OF(struct thread *) threads;
};

/*
 * Left to itself, malloc has up to eight heaps a core, and after one large message lets each keep
 * as much as that took.
 */
static void keep_memory_small(void)
{
	mallopt(M_ARENA_MAX, 4);
	mallopt(M_MMAP_THRESHOLD, 1 << 20);
	mallopt(M_TRIM_THRESHOLD, 2 << 20);
}

struct daemon *daemon_new(struct home *home)
{
	struct arena *arena = arena_new();
	struct daemon *daemon = NEW(arena, struct daemon);

	*daemon = (struct daemon){.arena = arena, .home = home, .stop = eventfd(0, EFD_CLOEXEC)};
	sigemptyset(&daemon->stop_signals);
	sigaddset(&daemon->stop_signals, SIGTERM);
	sigaddset(&daemon->stop_signals, SIGINT);
	sigaddset(&daemon->stop_signals, SIGHUP);
	pthread_sigmask(SIG_BLOCK, &daemon->stop_signals, NULL);
	log_with_times();
	keep_memory_small();
	return daemon;
}

static void *run_thread(void *started)
{
	const struct thread *thread = started;

	thread->run(thread->context, thread->stop);
	return NULL;
}

void daemon_add_thread(struct daemon *daemon, void (*run)(void *, int), void *context)
{
	struct thread *thread = NEW(daemon->arena, struct thread);

	*thread = (struct thread){.run = run, .context = context, .stop = daemon->stop};
	if (daemon->stop < 0 || pthread_create(&thread->id, NULL, run_thread, thread) != 0) {
		log_error("cannot start a thread");
		abort();
	}
	PUSH(daemon->arena, daemon->threads, thread);
}

static void work(void *context, int stop)
{
	const struct worker *worker = context;
	struct listener *listener = listener_new(worker->pool, worker->channel);

	while (poll(&(struct pollfd){stop, POLLIN}, 1, 0) <= 0) {
		double seconds = worker->step(worker->context);

		if (seconds != 0)
			listener_wait(listener, seconds, stop);
	}
	listener_free(listener);
}

/* The step returns the seconds to wait, which a notice on the channel cuts short. */
static void add_worker(struct daemon *daemon, enum channel channel, double (*step)(void *),
		       void *context)
{
	struct worker worker = {daemon->home->service.pool, channel, step, context};

	daemon_add_thread(daemon, work, arena_copy(daemon->arena, &worker, sizeof worker));
}

static double judge(void *service)
{
	return inbox_step(service);
}

static double keep_time(void *service)
{
	return scheduler_step(service);
}

static double play_bots(void *service)
{
	return bots_step(service);
}

bool daemon_start(struct daemon *daemon)
{
	struct service *service = &daemon->home->service;

	scheduler_begin(service);
	if (!transports_start(daemon, daemon->home))
		return false;
	add_worker(daemon, CHANNEL_INBOX, judge, service);
	for (int i = 0; i < TIMEKEEPERS; i++)
		add_worker(daemon, CHANNEL_CLOCK, keep_time, service);
	add_worker(daemon, CHANNEL_BOTS, play_bots, service);
	return true;
}

void daemon_wait(struct daemon *daemon)
{
	int signal_number;

	sigwait(&daemon->stop_signals, &signal_number);
	log_info("stopping");
}

void daemon_stop(struct daemon *daemon)
{
	eventfd_write(daemon->stop, 1);
	FOR_EACH (thread, daemon->threads)
		pthread_join((*thread)->id, NULL);
	close(daemon->stop);
	arena_free(daemon->arena);
}
