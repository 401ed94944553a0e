/* What investigations find. They come last, so they see this night's recruits and channels. */
#include <stdlib.h>
#include <string.h>

#include "games/mafia/rules/night/night.h"

/* The visits that an investigation can see. It does not see itself or its user. */
struct sighting {
	set_t visited, visitors;
	set_t kinds_by, kinds_on;
};

static struct sighting watch(const struct night *night, const struct action *watching)
{
	struct sighting seen = {0};

	FOR_EACH (action, night->actions) {
		if (!action->is_visit || action == watching ||
		    !mf_touches(watching->ability, action))
			continue;
		if (action->actor == watching->target) {
			seen.visited |= mf_destinations(action);
			seen.kinds_by |= ONLY(mf_action_kind(action->ability));
		}
		if (action->actor != watching->actor &&
		    HAS(mf_destinations(action), watching->target)) {
			seen.visitors |= ONLY(action->actor);
			seen.kinds_on |= ONLY(mf_action_kind(action->ability));
		}
	}
	return seen;
}

static bool seems_town(const struct night *night, seat_t seat)
{
	FOR_EACH (action, night->actions)
		if (mf_works(action, FRAME) && action->target == seat)
			return false;
	if (mf_has_trait(night->state, seat, SEEMS_NOT_TOWN))
		return false;
	return mf_has_trait(night->state, seat, TOWN) ||
	       mf_has_trait(night->state, seat, SEEMS_TOWN);
}

static bool has_gun(const struct mf_state *state, seat_t seat)
{
	return HAS(mf_role(state, seat)->traits, ARMED) ||
	       (mf_has_trait(state, seat, ARMED) && !mf_has_trait(state, seat, UNARMED));
}

static bool has_channel(const struct night *night, seat_t seat, int least_members)
{
	struct channels channels = mf_channels(night->arena, night->state);

	FOR_EACH (channel, channels)
		if (HAS(channel->members, seat) && mf_size(channel->members) >= least_members)
			return true;
	return false;
}

static const char *seats_or_nobody(struct arena *arena, set_t seats)
{
	return mf_set_text(arena, seats ? seats : ONLY(NOBODY));
}

static const char *kinds_text(struct arena *arena, set_t kinds)
{
	struct strings words = {0};

	FOR_EACH_IN (kind, kinds)
		PUSH(arena, words, mf_action_kinds[kind]);
	return kinds ? strings_join(arena, words, ", ") : "nothing";
}

static int by_spelling(const void *one, const void *other)
{
	return strcmp(*(const char *const *)one, *(const char *const *)other);
}

/* Sorted, as the order of seats would tell who has which. */
static const char *roles_text(const struct night *night, set_t seats)
{
	struct strings names = {0};

	FOR_EACH_IN (seat, seats)
		PUSH(night->arena, names, mf_role(night->state, seat)->bare_name);
	if (!names.count)
		return "nobody";
	qsort(names.items, names.count, sizeof *names.items, by_spelling);
	return strings_join(night->arena, names, ", ");
}

const char *mf_inspect(const struct night *night, const struct action *action)
{
	const struct mf_state *state = night->state;
	seat_t target = action->target;
	const struct role *own = mf_role(state, target), *role = &state->setup->roles[own->seems];
	struct sighting seen = watch(night, action);

	switch (action->ability->learns) {
	case LEARNS_TEAM:
		return role == own ? mf_team(state, target)->name
				   : state->setup->teams[role->team].name;
	case LEARNS_ROLE:
		return role->name;
	case LEARNS_TOWN:
		return seems_town(night, target) ? "town" : "not town";
	case LEARNS_ROLE_NAME:
		return role->bare_name;
	case LEARNS_VANILLA:
		return mf_flags[HAS(role->traits, VANILLA)];
	case LEARNS_VANILLA_TOWN:
		return mf_flags[HAS(role->traits, VANILLA) && mf_has_trait(state, target, TOWN)];
	case LEARNS_GUN:
		return mf_flags[has_gun(state, target)];
	case LEARNS_ATTACK:
		return mf_flags[state->hands[target].has_attacked];
	case LEARNS_CHANNEL:
		return mf_flags[has_channel(night, target, 1)];
	case LEARNS_COMPANY:
		return mf_flags[has_channel(night, target, 2)];
	case LEARNS_VISITS:
		return seats_or_nobody(night->arena, seen.visited);
	case LEARNS_VISITORS:
		return seats_or_nobody(night->arena, seen.visitors);
	case LEARNS_ACTIVITY:
		return mf_flags[seen.visited != 0];
	case LEARNS_MOTION:
		return mf_flags[seen.visited || seen.visitors];
	case LEARNS_ACTIONS_BY:
		return kinds_text(night->arena, seen.kinds_by);
	case LEARNS_ACTIONS_ON:
		return kinds_text(night->arena, seen.kinds_on);
	case LEARNS_VISITOR_ROLES:
		break;
	}
	return roles_text(night, seen.visitors);
}
