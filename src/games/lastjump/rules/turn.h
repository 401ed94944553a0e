/* A phase being resolved, and the rules that more than one phase uses. */
#ifndef TURNPOST_GAMES_LASTJUMP_RULES_TURN_H
#define TURNPOST_GAMES_LASTJUMP_RULES_TURN_H

#include "games/lastjump/rules/state.h"
#include "games/lastjump/show/phrases.h"

struct lj_turn {
	struct arena *arena;
	struct lj_state *state;
	struct lj_board *board;
	const struct chance *chance;
	struct events *events;
	int seats;
	struct lineup priority; /* L1 */

	/* What one step leaves for a later one. */
	enum place came_from[MAX_CREW + 1], heading_for[MAX_CREW + 1];
	set_t stunned; /* L8: these have lost their action and their mine */
	int scores[MAX_CREW + 1];
};

typedef void step_t(struct lj_turn *turn);

#define TELL(turn, audience, ...) lj_tell(turn, audience, MESSAGE((turn)->arena, __VA_ARGS__))
#define TELL_ALL(turn, ...) TELL(turn, AUDIENCE_ALL, __VA_ARGS__)
void lj_tell(struct lj_turn *turn, audience_t audience, const struct message *message);

/* Adds to today's timeline of a room. Other places have none. */
void lj_record(struct lj_turn *turn, enum place place, enum happening what, set_t seats,
	       int number);

/* The seat's order with this verb, or NULL if it has none or has lost it under L8. */
const struct lj_order *lj_order_of(const struct lj_turn *turn, seat_t seat, enum verb verb);
set_t lj_seats_ordering(const struct lj_turn *turn, enum verb verb);

void lj_pay(struct lj_turn *turn, seat_t seat, struct cards cost);
/* L4: the cards arrive in the order given, and those that do not fit are lost. */
void lj_gain(struct lj_turn *turn, seat_t seat, const enum colour *cards, int count);
void lj_lose_population(struct lj_turn *turn, int lost);
void lj_move(struct lj_turn *turn, set_t seats, enum place place);
void lj_destroy(struct lj_turn *turn, enum place room, enum happening how);
void lj_jump(struct lj_turn *turn, int extra_cost);

/* Runs the steps, which end in NULL. Returns false if one of them ended the game. */
MUST_CHECK bool lj_run_steps(struct lj_turn *turn, step_t *const *steps);
void lj_end_game(struct lj_turn *turn, bool humans_win, const struct message *why);

step_t lj_deal, lj_dawn, lj_release_prisoners, lj_take_actions, lj_hand_over_gifts;
step_t lj_resolve_action_phase, lj_resolve_crisis_phase;

#endif
