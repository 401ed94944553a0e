/* A game of Vorcept on the subject, with its actions drawn beforehand. No two games are alike. */
#ifndef TURNPOST_TESTS_BENCH_DUEL_H
#define TURNPOST_TESTS_BENCH_DUEL_H

#include "subject.h"

struct action {
	seat_t seat;
	int64_t phase_id;
	const char *order;
};

struct duel {
	int number;
	const char *tokens[3]; /* by seat */
	LIST_OF(struct action) actions;
	size_t played;
};

/* Adds a game with at least this many actions to play, in whole turns, none of which ends it. */
struct duel *duel_add(struct subject *subject, size_t actions);

#endif
