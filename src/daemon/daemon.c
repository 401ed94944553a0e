#include "daemon/daemon.h"

#include <malloc.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>

#include "base/log.h"
#include "daemon/installed_games.h"
#include "daemon/machine_checks.h"
#include "daemon/scheduler.h"
#include "daemon/script_failures.h"
#include "daemon/transports.h"
#include "mail/in/inbox.h"
#include "mail/net/stop.h"
#include "store/games/scripts.h"
#include "table/core/editions.h"
#include "table/core/transaction.h"
#include "table/engines/workers/workers.h"

/* When many games fall due together, some work while others wait for the disk. */
#define TIMEKEEPERS 3
/* Of runs, and again of checks. Each keeps a connection while its engine works. */
#define ENGINES_AT_ONCE 2
#define SCRIPT_WATCH_SECONDS 1

struct worker {
	struct pool *pool;
	enum channel channel;
	double (*step)(void *);
	void *context;
};

struct daemon {
	struct arena *arena;
	struct service_dir *service_dir;
	sigset_t stop_signals;
	struct threads threads;
};

/*
 * Left to itself, malloc has up to eight heaps a core, and after one large message lets each keep
 * as much as that took. The thresholds leave room for a picture's pixels, which come again.
 */
static void keep_memory_small(void)
{
	mallopt(M_ARENA_MAX, 4);
	mallopt(M_MMAP_THRESHOLD, 3 << 20);
	mallopt(M_TRIM_THRESHOLD, 4 << 20);
}

struct daemon *daemon_new(struct service_dir *service_dir)
{
	struct arena *arena = arena_new();
	struct daemon *daemon = NEW(arena, struct daemon);

	*daemon = (struct daemon){
		.arena = arena, .service_dir = service_dir, .threads = threads_new(arena)};
	sigemptyset(&daemon->stop_signals);
	sigaddset(&daemon->stop_signals, SIGTERM);
	sigaddset(&daemon->stop_signals, SIGINT);
	sigaddset(&daemon->stop_signals, SIGHUP);
	pthread_sigmask(SIG_BLOCK, &daemon->stop_signals, NULL);
	log_with_times();
	keep_memory_small();
	return daemon;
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
	struct worker worker = {daemon->service_dir->service.pool, channel, step, context};

	threads_add(&daemon->threads, work, arena_copy(daemon->arena, &worker, sizeof worker));
}

struct judge {
	const struct service *service;
	enum lane lane;
};

static double judge(void *context)
{
	const struct judge *one = context;

	return inbox_step_in_lane(one->service, one->lane);
}

static double keep_time(void *service)
{
	return scheduler_step(service);
}

static double play_bots(void *service)
{
	return bots_step(service);
}

static double run_engine(void *context)
{
	const struct daemon *daemon = context;

	return engine_run_step(&daemon->service_dir->service, daemon->threads.stop);
}

static double check_sheet(void *context)
{
	const struct daemon *daemon = context;

	return engine_check_step(&daemon->service_dir->service, daemon->threads.stop);
}

static void watch_scripts(void *service, int stop)
{
	while (!stop_comes_within(stop, SCRIPT_WATCH_SECONDS)) {
		installed_games_follow();
		script_failures_report(service);
	}
}

/* A game that was moved has older news from an edition that its options no longer name. */
static void load_scripts(const struct service *service)
{
	struct transaction *transaction = transaction_prepare(service);
	struct strings hashes = script_hashes_in_play(transaction->db);

	FOR_EACH (hash, hashes)
		edition_recall(transaction->db, *hash);
	transaction_end(transaction);
	installed_games_follow();
}

static void log_missing_zones(const struct service *service)
{
	struct transaction *transaction = transaction_prepare(service);
	struct strings troubles =
		machine_zone_troubles(transaction->arena, transaction->db, ZONE_MISSING);

	FOR_EACH (trouble, troubles)
		log_error("%s", *trouble);
	transaction_end(transaction);
}

bool daemon_start(struct daemon *daemon)
{
	struct service *service = &daemon->service_dir->service;

	scheduler_begin(service);
	log_missing_zones(service);
	load_scripts(service);
	if (!transports_start(&daemon->threads, daemon->service_dir))
		return false;
	for (struct judge each = {service}; each.lane < LANE_COUNT; each.lane++)
		add_worker(daemon, CHANNEL_INBOX, judge,
			   arena_copy(daemon->arena, &each, sizeof each));
	for (int i = 0; i < TIMEKEEPERS; i++)
		add_worker(daemon, CHANNEL_CLOCK, keep_time, service);
	add_worker(daemon, CHANNEL_BOTS, play_bots, service);
	threads_add(&daemon->threads, watch_scripts, service);
	/* With no engines, one still tells the masters of games whose engine has been taken away.
	 */
	for (int i = 0; i < (service->engines.programs.count ? ENGINES_AT_ONCE : 1); i++) {
		add_worker(daemon, CHANNEL_ENGINES, run_engine, daemon);
		add_worker(daemon, CHANNEL_ENGINES, check_sheet, daemon);
	}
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
	threads_stop(&daemon->threads);
	arena_free(daemon->arena);
}
