/* Kills against protections, and the deaths that follow from deaths. */
#include "games/mafia/rules/night/night.h"

static bool is_open_kill(const struct action *action)
{
	return mf_works(action, KILL) && action->target && action->effect_fate == UNRESOLVED;
}

/* The first action with this effect on the kill's target that is not used up, or NULL. */
static struct action *find_cover(const struct night *night, const struct action *kill,
				 enum effect effect, enum against against)
{
	FOR_EACH (action, night->actions)
		if (mf_works(action, effect) && action->target == kill->target &&
		    !action->has_saved && mf_touches(action->ability, kill) &&
		    (action->ability->against == AGAINST_ONE_KILL) == (against == AGAINST_ONE_KILL))
			return action;
	return NULL;
}

static set_t disarmers(const struct night *night, const struct action *kill)
{
	set_t seats = 0;

	FOR_EACH (action, night->actions)
		if (mf_works(action, DISARM) && action->target == kill->actor &&
		    mf_touches(action->ability, kill))
			seats |= ONLY(action->actor);
	return seats;
}

static bool is_hidden_from(const struct night *night, const struct action *kill)
{
	FOR_EACH (action, night->actions)
		if (mf_works(action, HIDE) && action->actor == kill->target &&
		    mf_touches(action->ability, kill))
			return true;
	return false;
}

static bool is_covered(struct night *night, const struct action *kill)
{
	return (find_cover(night, kill, PROTECT, AGAINST_ALL) ||
		find_cover(night, kill, GUARD, AGAINST_ALL) ||
		find_cover(night, kill, PROTECT, AGAINST_ONE_KILL)) &&
	       !mf_calls_on(night, kill->target, EXPOSE, kill);
}

/* Asks on a copy, so that a vest is not spent by the question. */
static bool meets_a_vest(const struct night *night, const struct action *kill)
{
	struct night copy = *night;

	return mf_calls_on(&copy, kill->target, PROTECT, kill);
}

static enum fate fate_of_kill(struct night *night, const struct action *kill)
{
	if (!kill->pierces && disarmers(night, kill)) {
		night->dying |= disarmers(night, kill);
		return DISARMED;
	}
	if (is_hidden_from(night, kill))
		return MISSED_HIDER;
	if (kill->pierces)
		return WORKED;
	if (!is_covered(night, kill))
		return mf_calls_on(night, kill->target, PROTECT, kill) ? SHRUGGED_OFF : WORKED;

	struct action *guard = find_cover(night, kill, GUARD, AGAINST_ALL);
	struct action *cover = guard ? guard : find_cover(night, kill, PROTECT, AGAINST_ONE_KILL);

	if (!cover || find_cover(night, kill, PROTECT, AGAINST_ALL))
		return PROTECTED;
	cover->has_saved = true;
	night->dying |= guard ? ONLY(guard->actor) : 0;
	return guard ? GUARDED : PROTECTED;
}

void mf_settle_kills(struct night *night)
{
	FOR_EACH (kill, night->actions)
		if (is_open_kill(kill) && (disarmers(night, kill) || is_covered(night, kill) ||
					   meets_a_vest(night, kill)))
			kill->pierces = mf_is_helped(night, kill, PIERCE);
	/* Teams' kills go first, since fewer protections can stop them. */
	for (int shared = true; shared >= 0; shared--) {
		FOR_EACH (kill, night->actions) {
			if (!is_open_kill(kill) || kill->ability->is_shared != shared)
				continue;
			kill->effect_fate = fate_of_kill(night, kill);
			night->dying |= kill->effect_fate == WORKED ? ONLY(kill->target) : 0;
		}
	}
}

static set_t taken_along(const struct night *night, set_t dying)
{
	set_t seats = 0;

	FOR_EACH_IN (seat, dying)
		seats |= mf_lovers(night->state, seat);
	FOR_EACH (action, night->actions) {
		if (mf_works(action, BIND) && HAS(dying, action->actor))
			seats |= ONLY(action->target);
		if (mf_works(action, HIDE) && HAS(dying, action->target))
			seats |= ONLY(action->actor);
		if (mf_works(action, LINK) && (dying & mf_destinations(action)))
			seats |= mf_destinations(action);
	}
	return seats;
}

set_t mf_death_toll(const struct night *night, set_t dying)
{
	set_t mortal = mf_living(night->state) & ~night->state->spared, before;

	dying &= mortal;
	do {
		before = dying;
		dying |= taken_along(night, dying) & mortal;
	} while (dying != before);
	return dying;
}
