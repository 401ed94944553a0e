/* One game that the check plays, and what it can report from there. */
#ifndef TURNPOST_REFEREE_CHECK_TRIAL_H
#define TURNPOST_REFEREE_CHECK_TRIAL_H

#include "games/lua/state.h"
#include "referee/check/findings.h"
#include "referee/match.h"

struct trial {
	struct check *check;
	struct match match;    /* its arena lasts for one phase */
	const char *terms;     /* "players=3 seed=7" */
	struct buffer history; /* the referee's lines so far */
	struct stream random;
	struct facts other_starts; /* for twins, once they are needed */
};

/* What opens a phase: the start, a deadline, or the order of the seat on turn. */
struct step {
	const struct script_state *before; /* NULL for the start */
	struct chance chance;
	seat_t seat; /* 0 but for an order */
	struct strings orders;
};

static inline const struct script_state *trial_state(const struct trial *trial)
{
	return script_state_of(trial->match.state);
}

/* A number from 0 to bound - 1. */
static inline size_t trial_draw(struct trial *trial, size_t bound)
{
	return stream_below(&trial->random, (uint32_t)bound);
}

/* Any one of these seats, or 0 if there are none. */
seat_t trial_any_seat(struct trial *trial, audience_t seats);

/* Adds a finding that the game so far leads to, followed by these lines of the referee's. */
struct finding *trial_report(struct trial *trial, enum weight weight, const char *key,
			     const char *place, const struct message *words, const char *lines);

/* Reports the script's failure, if it has just failed. `doing` says what it was asked for. */
bool trial_has_failed(struct trial *trial, const struct message *doing, const char *lines);

#endif
