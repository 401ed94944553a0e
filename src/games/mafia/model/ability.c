#include "games/mafia/model/ability.h"

const char *const mf_effects[] = {
	"block",    "protect", "investigate", "kill",    "free text", "stop",    "swap",
	"redirect", "hide",    "guard",       "disarm",  "bind",      "expose",  "pierce",
	"sneak",    "frame",   "silence",     "pardon",  "link",      "recruit", "invite",
	"vouch",    "give",    "write",       "inherit", NULL};
const char *const mf_moments[] = {"at the end", "at once", "before dawn", "on death",
				  "voted out",  "always",  NULL};
const char *const mf_on_self[] = {"no", "yes", "only", NULL};
const char *const mf_against[] = {"all", "one kill", "all but kills", NULL};
const char *const mf_learns[] = {
	"team",     "role",   "town",       "role name",  "vanilla",       "vanilla town",
	"gun",      "attack", "channel",    "company",    "visits",        "visitors",
	"activity", "motion", "actions by", "actions on", "visitor roles", NULL};
const char *const mf_modifiers[] = {"Odd-night",  "Even-night", "Novice",    "Non-consecutive",
				    "Indecisive", "Loyal",      "Disloyal",  "Weak",
				    "Lazy",       "Personal",   "Activated", "Compulsive",
				    "Clashing",   NULL};
const char *const mf_traits[] = {"town",       "together",       "solo",    "armed",    "unarmed",
				 "seems town", "seems not town", "vanilla", "outsider", "shown",
				 "lover",      "one action",     NULL};
const char *const mf_action_kinds[] = {"killing",     "protection", "blocking", "investigation",
				       "redirection", "other",      NULL};

bool mf_is_ordered(const struct ability *ability)
{
	return ability->moment != PASSIVE || mf_is(ability, ACTIVATED);
}

bool mf_is_for_the_dying(const struct ability *ability)
{
	return ability->moment == ON_DEATH || ability->moment == ON_ELIMINATION;
}

bool mf_takes_text(const struct ability *ability)
{
	return mf_does(ability, FREE_TEXT) || mf_does(ability, WRITE);
}

bool mf_fits_round(const struct ability *ability, int round)
{
	return !mf_is(ability, round % 2 ? EVEN_NIGHT : ODD_NIGHT) &&
	       !(mf_is(ability, NOVICE) && round == 1) &&
	       (!ability->modifiers.night || ability->modifiers.night == round);
}

int mf_target_count(const struct ability *ability)
{
	if (ability->moment == PASSIVE || ability->on_self == ONLY_ON_SELF ||
	    mf_does(ability, FREE_TEXT))
		return 0;
	return ability->effects & (ONLY(SWAP) | ONLY(REDIRECT) | ONLY(LINK)) ? 2 : 1;
}

int mf_action_kind(const struct ability *ability)
{
	static const set_t effects[] = {
		ONLY(KILL),
		ONLY(PROTECT) | ONLY(GUARD) | ONLY(DISARM) | ONLY(HIDE),
		ONLY(BLOCK) | ONLY(STOP),
		ONLY(INVESTIGATE),
		ONLY(SWAP) | ONLY(REDIRECT),
	};
	size_t kind = 0;

	while (kind < COUNT_OF(effects) && !(ability->effects & effects[kind]))
		kind++;
	return (int)kind;
}

struct modifiers mf_modify(struct ability *ability, struct modifiers modifiers)
{
	if (ability->moment != PASSIVE)
		modifiers.flags &= ~ONLY(ACTIVATED);
	if (ability->moment == AT_ONCE || mf_does(ability, FREE_TEXT) || mf_does(ability, WRITE) ||
	    (!mf_is_ordered(ability) && !HAS(modifiers.flags, ACTIVATED)))
		modifiers.flags &= ~ONLY(COMPULSIVE);
	if (!mf_target_count(ability))
		modifiers.flags &= ~(ONLY(INDECISIVE) | ONLY(LOYAL) | ONLY(DISLOYAL) | ONLY(WEAK) |
				     ONLY(CLASHING));
	ability->modifiers.flags |= modifiers.flags;
	if (modifiers.uses)
		ability->modifiers.uses = modifiers.uses;
	if (modifiers.night)
		ability->modifiers.night = modifiers.night;
	return modifiers;
}
