/* The whole truth of a game. Only the files in this folder may include it. */
#ifndef TURNPOST_GAMES_MAFIA_RULES_STATE_H
#define TURNPOST_GAMES_MAFIA_RULES_STATE_H

#include "games/game.h"
#include "games/mafia/orders.h"
#include "games/mafia/setup/plan.h"

/* The set-up's ballots, then the moderator's. */
#define MAX_BALLOTS (MAX_PARTS + MAX_QUESTIONS)
#define MAX_LOTS (1 << 30)

enum review {
	NO_REVIEW,
	REVIEW_ASKED,
	REVIEW_OPEN
};

/* What goes with a seat's role. */
struct hand {
	int role;
	/* By ability. */
	int spent[MAX_PARTS];
	seat_t targets[MAX_PARTS];
	const char *texts[MAX_PARTS];
	const char *findings[SET_SIZE]; /* by seat: the name of a role or a team */
};

struct mf_state {
	const struct plan *plan;
	int seats, round, phase;
	bool is_over;
	set_t winners, dead;
	const char *winning_team;
	struct hand hands[SET_SIZE];
	enum exposure shown[SET_SIZE];
	int votes[MAX_BALLOTS][SET_SIZE];
	struct ballot questions[MAX_QUESTIONS];
	int question_count;
	struct polls counted;

	enum review review;
	/* Drawn as the phase closes, so that a review breaks ties as the announcement will. */
	int lots;
	set_t doomed, spared; /* by the moderator, during a review */
};

/* What the phase's votes and abilities come to. */
struct reckoning {
	struct polls counts;
	set_t blocked, voted_out, dying, unmasked;
	set_t failed[SET_SIZE], found[SET_SIZE]; /* abilities, by seat */
	bool ends_game, awaits_moderator;
};

/* One change of the state, and what is told of it. */
struct turn {
	struct arena *arena;
	struct mf_state *state;
	const struct chance *chance;
	struct events *events;
};

#define TELL(turn, audience, when, ...)                                                            \
	PUSH((turn)->arena, *(turn)->events,                                                       \
	     (struct event){audience, MESSAGE((turn)->arena, __VA_ARGS__), when})
#define NAMED(turn, key, text)                                                                     \
	ARG_MESSAGE(key, mf_words((turn)->arena, (turn)->state->plan->shipped, text))

/* standing.c */
const struct role *mf_role(const struct mf_state *state, seat_t seat);
const struct team *mf_team(const struct mf_state *state, seat_t seat);
set_t mf_living(const struct mf_state *state);
/* Living or dead. */
set_t mf_holders(const struct mf_state *state, set_t roles);
int mf_ballot_count(const struct mf_state *state);
const struct ballot *mf_ballot(const struct mf_state *state, int index);
bool mf_is_open(const struct mf_state *state, int ballot);
struct poll mf_poll(const struct mf_state *state, int ballot);
bool mf_can_use(const struct mf_state *state, seat_t seat, int ability);
set_t mf_targets(const struct mf_state *state, seat_t seat, int ability);
bool mf_is_using(const struct mf_state *state, seat_t seat, int ability);
/* The next of the moderator's ballots, with its defaults. */
struct ballot *mf_add_question(struct arena *arena, struct mf_state *state);
/* Drops the votes and actions that a death or a correction has made impossible. */
void mf_drop_void_orders(struct mf_state *state);

/* reckoning.c */
struct reckoning mf_reckon(struct arena *arena, const struct mf_state *state);
bool mf_majority_ends_phase(const struct mf_state *state);

/* phases.c */
void mf_bury(struct turn *turn, set_t seats, const char *message_id);
void mf_expose(struct turn *turn, seat_t seat, enum exposure exposure);
void mf_end_game(struct turn *turn, set_t winners);
/* Ends the game if a team has won or nobody lives. Returns whether it is over. */
bool mf_judge_victory(struct turn *turn, set_t voted_out);
/* Closes the phase for a review, or else announces its results and opens the next. */
void mf_close_phase(struct turn *turn);

/* apply.c: the orders have passed mf_check. */
enum outcome mf_apply(struct turn *turn, viewer_t giver, struct orders orders);

/* position.c */
struct facts mf_state_write(struct arena *arena, const struct mf_state *state);
MUST_CHECK struct mf_state *mf_state_read(struct arena *arena, const struct plan *plan, int seats,
					  const struct facts *facts, const struct message **wrong);

/* knowledge.c */
const struct mf_view *mf_view_for(struct arena *arena, const struct mf_state *state,
				  viewer_t viewer);

/* redeal.c */
void mf_redeal(struct mf_state *state, viewer_t viewer, enum redeal what, struct stream *stream);

#endif
