/* A game on the subject, with the actions of its first two seats drawn beforehand. No two games are
 * alike. */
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

struct duel_terms {
	const char *game;
	int seats;
	const char *options;
};

/* Vorcept. */
extern const struct duel_terms usual_duel;

/*
 * Adds a game with at least this many actions to play, none of which ends it. They make whole
 * turns, or where all move at once, each changes a sheet in the first phase.
 */
struct duel *duel_add(struct subject *subject, const struct duel_terms *terms, size_t actions);

#endif
