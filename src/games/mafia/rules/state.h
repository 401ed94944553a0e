/* The whole truth of a game. Only the files in this folder may include it. */
#ifndef TURNPOST_GAMES_MAFIA_RULES_STATE_H
#define TURNPOST_GAMES_MAFIA_RULES_STATE_H

#include <glib.h>

#include "games/api/game.h"
#include "games/mafia/orders/orders.h"
#include "games/mafia/rules/setup/setup.h"

/* The set-up's ballots, then the moderator's. */
#define MAX_BALLOTS (MAX_PARTS + MAX_QUESTIONS)
#define MAX_LOTS (1 << 30)

enum review {
	NO_REVIEW,
	REVIEW_ASKED,
	REVIEW_OPEN
};

/* An order for an ability. One that names no seat has its user as the target. */
struct use {
	seat_t target, second;
	const char *text;
};

/* Kept only for an ability whose next use depends on it. */
struct last_use {
	int round;
	seat_t target, second;
};

/* What goes with a seat's role. */
struct hand {
	int role;
	int recruited; /* one more than the team that it has been moved to, or 0 */
	seat_t mark;
	bool has_attacked;
	/* By ability. */
	int spent[MAX_ABILITIES];
	struct use uses[MAX_ABILITIES];
	struct last_use last[MAX_ABILITIES];
	const char *result;
	const char *findings[SET_SIZE]; /* by seat: what its role or team was found to be */
};

struct mf_state {
	const struct mf_setup *setup;
	int seats, round, phase;
	bool is_over;
	set_t winners, dead;
	const char *winning_team;
	struct hand hands[SET_SIZE];
	enum exposure shown[SET_SIZE];
	int votes[MAX_BALLOTS][SET_SIZE];
	struct ballot questions[MAX_QUESTIONS];
	int question_count;
	/* Of the recent rounds, oldest first; past.c has the rest. */
	struct polls counted;
	struct outcome_rows report;
	bool had_secret_ballot; /* among the counts that are no longer kept */
	int recalled_from;      /* a round, or 0; it is no fact */
	set_t lovers[SET_SIZE],
		guests[SET_SIZE]; /* that abilities have made; by lover, and by host */
	set_t silenced;

	enum phase_stage stage;
	set_t choosers;  /* the dead who have yet to be asked for their last words */
	set_t voted_out; /* in this phase, while they are asked */

	enum review review;
	/* Drawn as the phase closes, so that a review breaks ties as the announcement will. */
	int lots;
	set_t doomed, spared; /* by the moderator, during a review */
};

/* What the phase's votes and abilities come to. */
struct resolution {
	struct polls counts;
	struct night *night;
	set_t blocked, voted_out, pardoned, dying, unmasked;
	bool ends_game, awaits_moderator;
};

/* One change of the state, and what is told of it. */
struct mf_turn {
	struct arena *arena;
	struct mf_state *state;
	const struct chance *chance;
	struct events *events;
};

#define TELL(turn, audience, when, ...)                                                            \
	PUSH((turn)->arena, *(turn)->events,                                                       \
	     (struct event){audience, MESSAGE((turn)->arena, __VA_ARGS__), when})
#define NAMED(turn, key, text)                                                                     \
	ARG_MESSAGE(key, mf_words((turn)->arena, (turn)->state->setup->shipped, text))

/* Its role's, and its team's. */
#define FOR_EACH_ABILITY(each, state, seat)                                                        \
	for (const struct ability *each = mf_next_ability(state, seat, 0); each;                   \
	     each = mf_next_ability(state, seat, each->index + 1))

/* Those of release 0.1.0, which keep every count and no report. */
static inline bool mf_has_first_rules(const struct mf_state *state)
{
	return state->setup->rules_version == FIRST_RULES_VERSION;
}

/* bonds.c. Sets of seats have the dead too, unless they say otherwise. */
const struct role *mf_role(const struct mf_state *state, seat_t seat);
const struct team *mf_team(const struct mf_state *state, seat_t seat);
/* As outsiders are told it: a recruit's new team shows only at death. */
const struct team *mf_team_shown(const struct mf_state *state, seat_t seat);
set_t mf_living(const struct mf_state *state);
set_t mf_holders(const struct mf_state *state, set_t roles);
bool mf_has_trait(const struct mf_state *state, seat_t seat, enum trait trait);
/* The seat's ability with this index or the next above it, or NULL. */
const struct ability *mf_next_ability(const struct mf_state *state, seat_t seat, int index);
set_t mf_with_trait(const struct mf_state *state, enum trait trait);
set_t mf_members(const struct mf_state *state, const struct team *team);
/* Those who win with the seat. */
set_t mf_side(const struct mf_state *state, seat_t seat);
/* Those of its side who know each other, if it has such; otherwise the seat alone. */
set_t mf_insiders(const struct mf_state *state, seat_t seat);
/* The seat's lovers by an ability, and all its lovers. */
set_t mf_linked(const struct mf_state *state, seat_t seat);
set_t mf_lovers(const struct mf_state *state, seat_t seat);
/* With their living members. */
struct channels mf_channels(struct arena *arena, const struct mf_state *state);

/* dealing.c */
/* A fresh state, or NULL if the variant does not fit the seats. With no stream it deals as listed.
 */
struct mf_state *mf_deal(struct arena *arena, const struct mf_setup *setup,
			 const struct variant *variant, int seats, struct stream *shuffling);
void mf_draw_marks(struct mf_state *state, const struct chance *chance);
/* Returns NULL, or why some variant cannot be played by so many. */
const struct message *mf_misfit(struct arena *arena, const struct mf_setup *setup, int seats);

/* standing.c */
int mf_ballot_count(const struct mf_state *state);
const struct ballot *mf_ballot(const struct mf_state *state, int index);
bool mf_is_open(const struct mf_state *state, int ballot);
struct poll mf_poll(const struct mf_state *state, int ballot);
bool mf_has_uses(const struct mf_state *state, seat_t seat, const struct ability *ability);
/* Whether its phases and modifiers let it work in this phase. */
bool mf_is_in_season(const struct mf_state *state, seat_t seat, const struct ability *ability);
/* Whether it can be ordered now, and whether an order that was given earlier still holds. */
bool mf_can_use(const struct mf_state *state, seat_t seat, const struct ability *ability);
bool mf_may_stand(const struct mf_state *state, seat_t seat, const struct ability *ability);
/* The seats that a `struct use` of it may have. */
set_t mf_reach(const struct mf_state *state, seat_t seat, const struct ability *ability);
bool mf_is_using(const struct mf_state *state, seat_t seat, const struct ability *ability);
/* Whom teams have chosen to kill, if the seat is told so now. */
set_t mf_victims_told(const struct mf_state *state, seat_t seat);
/* The next of the moderator's ballots, with its defaults. */
struct ballot *mf_add_question(struct arena *arena, struct mf_state *state);
/* Drops the votes and actions that a death or a correction has made impossible. */
void mf_drop_void_orders(struct mf_state *state);

/* resolve.c */
struct resolution mf_work_out(struct arena *arena, const struct mf_state *state);
/* The same for the abilities that work as they are ordered. */
struct resolution mf_work_out_at_once(struct arena *arena, const struct mf_state *state);
bool mf_majority_ends_phase(const struct mf_state *state);

/* aftermath.c */
/* Also completes the records of the actions, and adds them to the report. */
void mf_settle_actions(struct mf_turn *turn, const struct resolution *resolution, bool ends_phase);
void mf_bury(struct mf_turn *turn, set_t seats, set_t voted_out, const char *message_id);
void mf_expose(struct mf_turn *turn, seat_t seat, enum exposure exposure);

/* victory.c */
void mf_clear_phase(struct mf_state *state);
void mf_end_game(struct mf_turn *turn, set_t winners);
/* The living whose goal is only to stay so. They stand in nobody's way. */
set_t mf_survivors(const struct mf_state *state);
/* Ends the game if a team has won or nobody lives. Returns whether it is over. */
bool mf_judge_victory(struct mf_turn *turn, set_t voted_out);

/* phases.c */
/* Closes the phase for a review, or else announces its results and opens the next. */
void mf_close_phase(struct mf_turn *turn);

/* past.c */
void mf_drop_old_rounds(struct mf_state *state);
/* As in struct game_rules. */
bool mf_lacks_past(const struct mf_state *state);
void mf_recall(struct arena *arena, struct mf_state *state, const struct facts *earlier);

/* apply.c: the orders have passed mf_check. */
enum outcome mf_apply(struct mf_turn *turn, viewer_t giver, struct orders orders);

/* position.c */
struct facts mf_state_write(struct arena *arena, const struct mf_state *state);
MUST_CHECK struct mf_state *mf_state_read(struct arena *arena, const struct mf_setup *setup,
					  int seats, const struct facts *facts,
					  const struct message **wrong);

/* knowledge.c */
const struct mf_view *mf_view_for(struct arena *arena, const struct mf_state *state,
				  viewer_t viewer);

/* redeal.c */
void mf_redeal(struct mf_state *state, viewer_t viewer, enum redeal what, struct stream *stream);

#endif
