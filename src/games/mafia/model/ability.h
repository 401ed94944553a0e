/* The parts from which every ability and role is built. doc/masters/roles.md explains each. */
#ifndef TURNPOST_GAMES_MAFIA_MODEL_ABILITY_H
#define TURNPOST_GAMES_MAFIA_MODEL_ABILITY_H

#include "games/mafia/model/terms.h"

#define MAX_USES 100

/* Each list of words follows its enum, and ends in NULL. */
enum effect {
	BLOCK,
	PROTECT,
	INVESTIGATE,
	KILL,
	FREE_TEXT,
	/* A fixed order has no place for the rest. */
	STOP,
	SWAP,
	REDIRECT,
	HIDE,
	GUARD,
	DISARM,
	BIND,
	EXPOSE,
	PIERCE,
	SNEAK,
	FRAME,
	SILENCE,
	PARDON,
	LINK,
	RECRUIT,
	INVITE,
	VOUCH,
	GIVE,
	WRITE,
	INHERIT,
};
enum moment {
	AT_THE_END,
	AT_ONCE,
	BEFORE_DAWN,
	ON_DEATH,
	ON_ELIMINATION,
	PASSIVE,
};
enum on_self {
	NOT_ON_SELF,
	ALSO_ON_SELF,
	ONLY_ON_SELF,
};
/* How much a protection or a stop holds off. */
enum against {
	AGAINST_ALL,
	AGAINST_ONE_KILL,
	AGAINST_ALL_BUT_KILLS,
};
enum learns {
	LEARNS_TEAM,
	LEARNS_ROLE,
	LEARNS_TOWN,
	LEARNS_ROLE_NAME,
	LEARNS_VANILLA,
	LEARNS_VANILLA_TOWN,
	LEARNS_GUN,
	LEARNS_ATTACK,
	LEARNS_CHANNEL,
	LEARNS_COMPANY,
	/* The rest go by visits. */
	LEARNS_VISITS,
	LEARNS_VISITORS,
	LEARNS_ACTIVITY,
	LEARNS_MOTION,
	LEARNS_ACTIONS_BY,
	LEARNS_ACTIONS_ON,
	LEARNS_VISITOR_ROLES,
};
enum modifier {
	ODD_NIGHT,
	EVEN_NIGHT,
	NOVICE,
	NON_CONSECUTIVE,
	INDECISIVE,
	LOYAL,
	DISLOYAL,
	WEAK,
	LAZY,
	PERSONAL,
	ACTIVATED,
	COMPULSIVE,
	CLASHING,
};
/* A seat has those of its role and of its team. */
enum trait {
	TOWN,
	TOGETHER,
	SOLO,
	ARMED,
	UNARMED,
	SEEMS_TOWN,
	SEEMS_NOT_TOWN,
	VANILLA,
	OUTSIDER,
	SHOWN,
	LOVER,
	ONE_ACTION,
};
extern const char *const mf_effects[];
extern const char *const mf_moments[];
extern const char *const mf_on_self[];
extern const char *const mf_against[];
extern const char *const mf_learns[];
extern const char *const mf_modifiers[];
extern const char *const mf_traits[];

struct modifiers {
	set_t flags;
	int uses;  /* 0 for any number */
	int night; /* the only round in which it works, or 0 */
};

struct ability {
	const char *name, *text;
	int index; /* among the set-up's; roles that modify it differently have the same */
	set_t effects, phases;
	set_t talks; /* the phases in which the channel that it invites to is open */
	enum moment moment;
	enum on_self on_self;
	enum against against;
	enum learns learns;
	struct modifiers modifiers;
	bool is_shared; /* it is a team's, and one member carries it out */
};

static inline bool mf_does(const struct ability *ability, enum effect effect)
{
	return HAS(ability->effects, effect);
}

static inline bool mf_is(const struct ability *ability, enum modifier modifier)
{
	return HAS(ability->modifiers.flags, modifier);
}

/* Whether an order sets it off. */
bool mf_is_ordered(const struct ability *ability);
bool mf_is_for_the_dying(const struct ability *ability);
bool mf_takes_text(const struct ability *ability);
/* Whether its modifiers let anyone use it in this round. */
bool mf_fits_round(const struct ability *ability, int round);
/* How many seats its order names. */
int mf_target_count(const struct ability *ability);

/* The word for the kind of action that it is, as an onlooker would tell. */
extern const char *const mf_action_kinds[];
int mf_action_kind(const struct ability *ability);

/* Lays those of the modifiers that mean something for the ability over its own. Returns them. */
struct modifiers mf_modify(struct ability *ability, struct modifiers modifiers);

#endif
