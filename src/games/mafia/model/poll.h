/* One holding of a ballot: open in this phase, or counted in an earlier one. */
#ifndef TURNPOST_GAMES_MAFIA_MODEL_POLL_H
#define TURNPOST_GAMES_MAFIA_MODEL_POLL_H

#include "games/mafia/model/terms.h"

struct poll {
	const char *name, *question, *phase;
	int round;
	struct strings answers; /* none where it is among players */
	set_t voters, choices;
	bool is_private, secret, needs_majority, ends_phase;
	enum tie tie;
	enum result result;
	int weights[SET_SIZE], votes[SET_SIZE]; /* by seat */
	int totals[SET_SIZE];                   /* by choice */
	set_t decisive; /* the answers on which the result follows; 0 for any */
	set_t chosen;   /* once counted */
};

struct polls {
	struct poll *items;
	size_t count;
};

/* Works out the totals from the votes and weights. */
void mf_poll_add_up(struct poll *poll);
/* The least total that is more than half of all the voters' weight. */
int mf_poll_majority(const struct poll *poll);
/* The choices with the highest total, unless that is 0. */
set_t mf_poll_leaders(const struct poll *poll);

/* For wording. `shipped` is as for mf_words. */
const struct message *mf_choice_words(struct arena *arena, bool shipped, const struct poll *poll,
				      int choice);
const struct message *mf_vote_words(struct arena *arena, bool shipped, const struct poll *poll,
				    seat_t voter);
struct messages mf_choices_words(struct arena *arena, bool shipped, const struct poll *poll,
				 set_t choices);
/* A sentence with the totals and the outcome. */
const struct message *mf_count_words(struct arena *arena, bool shipped, const struct poll *poll);
/* The choices that have votes, most first. Returns how many. */
int mf_poll_ranking(const struct poll *poll, int ranking[SET_SIZE]);
set_t mf_poll_backers(const struct poll *poll, int choice);

#endif
