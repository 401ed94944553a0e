/* One action: its record, where it lands, and whether it works. */
#include "games/mafia/rules/night/night.h"

const char *const mf_fates[] = {
	"unresolved",   "worked",  "blocked",       "stopped",  "wrong team",
	"too few foes", "clashed", "not recruited", "disarmed", "missed hider",
	"protected",    "guarded", "shrugged off",  NULL};

static seat_t draw_seat(struct stream *stream, set_t seats)
{
	return seats ? mf_member(seats, (int)stream_below(stream, mf_size(seats))) : 0;
}

/* It has no target if too few can be chosen. */
static struct use draw_order(const struct night *night, seat_t seat, const struct ability *ability)
{
	struct chance lots = {seed_of_number(night->state->lots)};
	struct stream stream =
		chance_stream(&lots, text_format(night->arena, "%d %s", seat, ability->name));
	set_t targets = mf_reach(night->state, seat, ability);
	struct use order = {draw_seat(&stream, targets)};

	if (mf_target_count(ability) == 2 &&
	    !(order.second = draw_seat(&stream, targets & ~ONLY(order.target))))
		order.target = 0;
	return order;
}

static bool is_compelled(const struct night *night, seat_t seat, const struct ability *ability)
{
	const struct mf_state *state = night->state;

	if (!mf_is(ability, COMPULSIVE) || !mf_may_stand(state, seat, ability))
		return false;

	set_t peers = ability->is_shared ? mf_insiders(state, seat) : ONLY(seat);
	bool has_one_action = !ability->is_shared && mf_has_trait(state, seat, ONE_ACTION);

	FOR_EACH_IN (peer, peers)
		FOR_EACH_ABILITY (other, state, peer)
			if (mf_is_using(state, peer, other) &&
			    (other->index == ability->index ||
			     (has_one_action && !other->is_shared)))
				return false;
	FOR_EACH (action, night->actions)
		if (HAS(peers, action->actor) && (action->ability->index == ability->index ||
						  (has_one_action && !action->ability->is_shared)))
			return false;
	return true;
}

struct night *mf_gather(struct arena *arena, const struct mf_state *state, bool at_once)
{
	struct night *night = NEW(arena, struct night);

	night->arena = arena;
	night->state = state;
	FOR_EACH_SEAT (seat, state->seats) {
		night->interference[0].lands_on[seat] = night->interference[1].lands_on[seat] =
			seat;
		FOR_EACH_ABILITY (ability, state, seat) {
			struct use order = state->hands[seat].uses[ability->index];

			if ((ability->moment == AT_ONCE) != at_once)
				continue;
			if (is_compelled(night, seat, ability))
				order = draw_order(night, seat, ability);
			/* What becomes of free text is for the moderator, and nothing stops a
			 * passive role. */
			if (order.target || order.text)
				PUSH(arena, night->actions,
				     (struct action){seat, ability, order,
						     .fate = mf_does(ability, FREE_TEXT) ||
									     ability->moment ==
										     PASSIVE
								     ? WORKED
								     : UNRESOLVED});
		}
	}
	return night;
}

static bool is_too_lazy(const struct mf_state *state, const struct ability *ability)
{
	return mf_is(ability, LAZY) && mf_size(mf_living(state) & ~mf_with_trait(state, TOWN)) == 1;
}

static const struct ability *find_passive(const struct night *night, seat_t seat,
					  enum effect effect, const struct action *action)
{
	const struct mf_state *state = night->state;

	FOR_EACH_ABILITY (ability, state, seat) {
		int needed = night->needed[seat][ability->index], uses = ability->modifiers.uses;
		bool is_activated = mf_is(ability, ACTIVATED);

		if (ability->moment != PASSIVE || !mf_does(ability, effect) ||
		    !mf_touches(ability, action) || !mf_is_in_season(state, seat, ability) ||
		    is_too_lazy(state, ability))
			continue;
		if (effect == STOP && ability->against == AGAINST_ALL_BUT_KILLS &&
		    mf_does(action->ability, KILL))
			continue;
		/* A vest pays for each kill. Any other ability pays once for the whole phase. */
		if (effect == PROTECT && needed &&
		    (ability->against == AGAINST_ONE_KILL ||
		     (uses && !is_activated &&
		      state->hands[seat].spent[ability->index] + needed >= uses)))
			continue;
		if (!is_activated)
			return ability;
		FOR_EACH (other, night->actions)
			if (other->actor == seat && other->ability == ability)
				return ability;
	}
	return NULL;
}

bool mf_calls_on(struct night *night, seat_t seat, enum effect effect, const struct action *action)
{
	const struct ability *ability = seat ? find_passive(night, seat, effect, action) : NULL;

	if (ability && (effect == PROTECT || !night->needed[seat][ability->index]))
		night->needed[seat][ability->index]++;
	return ability;
}

bool mf_is_helped(struct night *night, const struct action *action, enum effect effect)
{
	if (mf_does(action->ability, effect))
		return true;
	if (!action->actor || !mf_does(action->ability, KILL))
		return false;
	/* It helps the team's kill, and a player's own only if the team has none. */
	FOR_EACH_ABILITY (ability, night->state, action->actor)
		if (!action->ability->is_shared && ability->is_shared && mf_does(ability, KILL))
			return false;
	return mf_calls_on(night, action->actor, effect, action);
}

static enum fate fate_at(struct night *night, const struct action *action, seat_t target)
{
	const struct ability *ability = action->ability;
	const struct interference *others = &night->interference[ability->is_shared];

	if (HAS(others->stopped, target) ||
	    (HAS(others->stopped_but_for_kills, target) && !mf_does(ability, KILL)) ||
	    mf_calls_on(night, target, STOP, action))
		return STOPPED;
	if (action->actor &&
	    mf_is(ability, HAS(mf_side(night->state, action->actor), target) ? DISLOYAL : LOYAL))
		return WRONG_TEAM;
	return WORKED;
}

static bool is_blocked(struct night *night, struct action *action)
{
	if (!HAS(night->interference[action->ability->is_shared].blocked, action->actor) ||
	    action->ability->moment == PASSIVE)
		return false;
	action->pierces = mf_is_helped(night, action, PIERCE);
	return !action->pierces;
}

void mf_land(struct night *night, struct action *action)
{
	const struct ability *ability = action->ability;
	const struct interference *others = &night->interference[ability->is_shared];
	/* A pardon that names nobody is for whoever is voted out. */
	bool goes_out = mf_target_count(ability) &&
			!(mf_does(ability, PARDON) && action->order.target == action->actor);

	action->target = action->order.target;
	if (goes_out) {
		seat_t aim = others->redirected[action->actor];

		action->target = others->lands_on[aim ? aim : action->order.target];
		action->second = mf_does(ability, REDIRECT)
					 ? action->order.second
					 : others->lands_on[action->order.second];
	}
	action->fate = is_blocked(night, action)            ? BLOCKED
		       : is_too_lazy(night->state, ability) ? TOO_FEW_FOES
							    : WORKED;
	action->is_visit = goes_out && action->actor && action->fate != BLOCKED;
	if (action->fate != WORKED || (!goes_out && ability->moment != PASSIVE))
		return;
	FOR_EACH_IN (target, mf_destinations(action)) {
		enum fate fate = fate_at(night, action, target);

		action->fate = MAX(action->fate, fate);
	}
}

static void interfere(struct interference *others, const struct action *action)
{
	if (mf_works(action, BLOCK))
		others->blocked |= ONLY(action->target);
	if (mf_works(action, STOP) && action->ability->against == AGAINST_ALL_BUT_KILLS)
		others->stopped_but_for_kills |= ONLY(action->target);
	else if (mf_works(action, STOP))
		others->stopped |= ONLY(action->target);
	if (mf_works(action, REDIRECT) && !others->redirected[action->target])
		others->redirected[action->target] = action->second;
	for (seat_t aim = 1; aim <= MAX_SEATS && mf_works(action, SWAP); aim++) {
		if (others->lands_on[aim] == action->target)
			others->lands_on[aim] = action->second;
		else if (others->lands_on[aim] == action->second)
			others->lands_on[aim] = action->target;
	}
}

void mf_interfere(struct night *night, const struct action *action)
{
	interfere(&night->interference[0], action);
	if (!mf_is(action->ability, PERSONAL))
		interfere(&night->interference[1], action);
}

/* Whether anything hangs on its being a visit. */
static bool would_be_noticed(const struct night *night, const struct action *visit)
{
	FOR_EACH (action, night->actions)
		if (action != visit && mf_works(action, INVESTIGATE) &&
		    action->ability->learns >= LEARNS_VISITS &&
		    (action->target == visit->actor || action->target == visit->target))
			return true;
	return find_passive(night, visit->target, KILL, visit) || mf_is(visit->ability, WEAK);
}

static void clash(struct night *night, struct action *action)
{
	FOR_EACH (other, night->actions)
		if (other != action && mf_is(other->ability, CLASHING) &&
		    other->target == action->target &&
		    (other->fate == WORKED || other->fate == CLASHED))
			action->fate = CLASHED;
}

static void strike_back(struct night *night, seat_t host, struct action visit)
{
	const struct ability *ability = find_passive(night, host, KILL, &visit);
	struct action strike = {host, ability, {visit.actor}};

	if (!ability || host == visit.actor)
		return;
	FOR_EACH (earlier, night->actions)
		if (earlier->actor == host && earlier->ability == ability &&
		    earlier->target == visit.actor)
			return;
	night->needed[host][ability->index] = 1;
	mf_land(night, &strike);
	PUSH(night->arena, night->actions, strike);
}

void mf_settle_visits(struct night *night)
{
	size_t count = night->actions.count;

	FOR_EACH (action, night->actions) {
		/* In a loop, an action may have worked before its actor was blocked. */
		if (action->is_visit &&
		    (is_blocked(night, action) || HAS(night->state->dead, action->actor)))
			action->is_visit = false;
		action->kills_user = action->is_visit && mf_is(action->ability, WEAK) &&
				     (mf_destinations(action) & ~mf_with_trait(night->state, TOWN));
		if (action->kills_user)
			night->dying |= ONLY(action->actor);
		if (action->is_visit && would_be_noticed(night, action) &&
		    mf_is_helped(night, action, SNEAK))
			action->is_visit = false;
	}
	FOR_EACH (action, night->actions)
		if (action->fate == WORKED && mf_is(action->ability, CLASHING))
			clash(night, action);
	for (size_t i = 0; i < count; i++) {
		struct action visit = night->actions.items[i];

		FOR_EACH_IN (host, visit.is_visit ? mf_destinations(&visit) : 0)
			strike_back(night, host, visit);
	}
}
