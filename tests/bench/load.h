/* Games played at once, each by a thread that sends again as soon as it has its answer. */
#ifndef TURNPOST_TESTS_BENCH_LOAD_H
#define TURNPOST_TESTS_BENCH_LOAD_H

#include <pthread.h>
#include <stdatomic.h>

#include "duel.h"
#include "figures.h"
#include "wire.h"

#define GAMES_AT_ONCE 32

struct load;

struct lane {
	struct load *load;
	struct duel *duel;
	struct wire wire;
	pthread_t thread;
	struct arena *arena;
	struct samples waits;
	double answered_at;
};

/* How a lane reaches the daemon. `step` plays one or more actions, and counts them as played. */
struct way {
	struct wire (*connect)(const struct subject *subject);
	void (*step)(struct arena *arena, struct lane *lane);
	void *context;
	const struct duel_terms *terms; /* NULL for the usual */
};

/* One action a step. */
extern const struct way by_api;

struct load {
	struct subject *subject;
	struct way way;
	LIST_OF(struct lane) lanes;
	double pause; /* between a lane's steps */

	/* Of the run in hand. */
	size_t through;
	double began_at;
	atomic_bool stops;
	atomic_int running;
	struct usage before;
};

struct result {
	double per_second, p50_ms, p99_ms;
	struct usage each;        /* for one step */
	struct samples megabytes; /* the daemon's memory as the run went on */
};

/* Adds the games, each with this many actions. The subject's arena owns the load. */
struct load *load_new(struct subject *subject, struct way way, int game_count, size_t actions);

/*
 * Plays on until each game has had `through` actions, or for `seconds`. With a time limit, it also
 * stops when the first game has run out, so that the load is even to the end.
 */
struct result load_run(struct load *load, size_t through, double seconds);
/* The same in halves, for a caller with work to do meanwhile. Each lane makes at least a step. */
void load_start(struct load *load, size_t through);
struct result load_stop(struct load *load);

#define NO_LIMIT 0

/* The actions played in all the games. */
int64_t load_played(const struct load *load);

#endif
