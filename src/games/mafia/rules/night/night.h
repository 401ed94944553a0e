/* The actions of one phase, as records, and what becomes of them. Nothing here changes the state.
 */
#ifndef TURNPOST_GAMES_MAFIA_RULES_NIGHT_NIGHT_H
#define TURNPOST_GAMES_MAFIA_RULES_NIGHT_NIGHT_H

#include "games/mafia/rules/state.h"

/* mf_fates has their words. */
enum fate {
	UNRESOLVED,
	WORKED,
	BLOCKED,
	STOPPED,
	WRONG_TEAM,
	TOO_FEW_FOES,
	CLASHED,
	/* These befall only a recruiting or a kill, and leave the action's other effects alone. */
	NOT_RECRUITED,
	DISARMED,
	MISSED_HIDER,
	PROTECTED,
	GUARDED,
	SHRUGGED_OFF,
};
extern const char *const mf_fates[];

struct action {
	seat_t actor; /* 0 for a ballot's kill */
	const struct ability *ability;
	struct use order;      /* as it was given */
	seat_t target, second; /* where it landed */
	enum fate fate, effect_fate;
	bool is_visit, pierces, kills_user;
	const char *result; /* of an investigation, once it has been told */
	bool has_saved;     /* a protection against one kill is then used up */
};

/* What the actions that have been resolved do to those that have not. */
struct interference {
	set_t blocked, stopped, stopped_but_for_kills;
	seat_t redirected[SET_SIZE]; /* by actor */
	seat_t lands_on[SET_SIZE];   /* by the seat aimed at */
};

struct night {
	struct arena *arena;
	const struct mf_state *state;
	LIST_OF(struct action) actions;
	/* For players' own actions, and for teams', which a personal ability does not touch. */
	struct interference interference[2];
	uint8_t needed[SET_SIZE][MAX_ABILITIES]; /* how often a passive ability has served */
	set_t dying;
};

static inline bool mf_works(const struct action *action, enum effect effect)
{
	return action->fate == WORKED && mf_does(action->ability, effect);
}

static inline bool mf_touches(const struct ability *ability, const struct action *action)
{
	return !action->ability->is_shared || !mf_is(ability, PERSONAL);
}

/* The seats that it goes to. A redirection goes only to the first that it names. */
static inline set_t mf_destinations(const struct action *action)
{
	return (ONLY(action->target) |
		(mf_does(action->ability, REDIRECT) ? 0 : ONLY(action->second))) &
	       ~ONLY(0);
}

/* actions.c */
/* Makes a record of each order that is carried out at once, or else of each that waits for the end.
 */
struct night *mf_gather(struct arena *arena, const struct mf_state *state, bool at_once);
/* Whether the seat has a passive ability with this effect on the action. Asking spends it. */
bool mf_calls_on(struct night *night, seat_t seat, enum effect effect, const struct action *action);
/* The same for what lets a kill pierce or sneak, which its own ability may have too. */
bool mf_is_helped(struct night *night, const struct action *action, enum effect effect);
/* Settles where the action lands, and whether it works, by all that has been resolved. */
void mf_land(struct night *night, struct action *action);
/* Has an action that has landed bear on the unresolved ones. */
void mf_interfere(struct night *night, const struct action *action);
/* Once all have landed: which are visits, and whom the visited strike back at. */
void mf_settle_visits(struct night *night);

/* natural_order.c: resolves the actions that could change others, short of kills. */
void mf_resolve_interference(struct night *night);

/* kills.c */
/* Lands the kills together against the protections that have landed, and adds to the dying. */
void mf_settle_kills(struct night *night);
/* These and all whom their deaths take along. */
set_t mf_death_toll(const struct night *night, set_t dying);

/* report.c: adds what became of each action, and the deaths that others brought about. */
void mf_add_outcomes(struct arena *arena, const struct resolution *resolution,
		     struct outcome_rows *rows);

/* inspect.c: what an investigation gives, spelt as in the fact `result`. */
const char *mf_inspect(const struct night *night, const struct action *action);

#endif
