/* Natural resolution: an action is resolved when no unresolved one could change it. */
#include "games/mafia/rules/night/night.h"

#define INTERFERING (ONLY(BLOCK) | ONLY(STOP) | ONLY(SWAP) | ONLY(REDIRECT))

/* In a loop the first of these goes first. Other actions change none of them, so are in no loop. */
enum precedence {
	LEAVING,
	SWAPPING,
	BLOCKING_ONLY,
	BLOCKING,
	REDIRECTING,
	STOPPING,
};

struct pending {
	struct action *action;
	set_t reach; /* the seats on which it may yet land */
	bool is_due;
};

NAMED_LIST(pendings, struct pending);

static enum precedence precedence_of(const struct pending *pending)
{
	const struct ability *ability = pending->action->ability;

	if (!mf_target_count(ability))
		return LEAVING;
	if (mf_does(ability, BLOCK))
		return ability->effects == ONLY(BLOCK) ? BLOCKING_ONLY : BLOCKING;
	return mf_does(ability, SWAP)       ? SWAPPING
	       : mf_does(ability, REDIRECT) ? REDIRECTING
					    : STOPPING;
}

static bool could_change(const struct pending *one, const struct pending *other)
{
	const struct ability *ability = one->action->ability;
	bool goes_out = mf_target_count(other->action->ability);

	if (one == other || !mf_touches(ability, other->action))
		return false;
	if (HAS(one->reach, other->action->actor) &&
	    (mf_does(ability, BLOCK) || (goes_out && mf_does(ability, REDIRECT))))
		return true;
	return goes_out && (one->reach & other->reach) &&
	       (mf_does(ability, SWAP) || mf_does(ability, STOP));
}

static set_t present_reach(const struct night *night, const struct action *action)
{
	const struct interference *others = &night->interference[action->ability->is_shared];
	seat_t aim = others->redirected[action->actor];

	if (!mf_target_count(action->ability))
		return ONLY(action->actor);
	return mf_destinations(
		&(struct action){.ability = action->ability,
				 .target = others->lands_on[aim ? aim : action->order.target],
				 .second = others->lands_on[action->order.second]});
}

/* Adds the seats to which unresolved swaps and redirections could move each action. */
static void widen_reach(const struct night *night, struct pendings pendings)
{
	for (bool has_grown = true; has_grown;) {
		has_grown = false;
		FOR_EACH (moved, pendings) {
			const seat_t *lands_on =
				night->interference[moved->action->ability->is_shared].lands_on;
			set_t before = moved->reach;

			FOR_EACH (mover, pendings) {
				if (precedence_of(mover) == SWAPPING && could_change(mover, moved))
					moved->reach |= mover->reach;
				if (precedence_of(mover) == REDIRECTING &&
				    could_change(mover, moved))
					moved->reach |= ONLY(lands_on[mover->action->order.second]);
			}
			has_grown |= moved->reach != before;
		}
	}
}

static bool mark_unchangeable(struct pendings pendings)
{
	bool found = false;

	FOR_EACH (pending, pendings) {
		pending->is_due = true;
		FOR_EACH (other, pendings)
			pending->is_due &= !could_change(other, pending);
		found |= pending->is_due;
	}
	return found;
}

/* Marks the actions that go first in those loops which nothing outside them could change. */
static void mark_first_in_loops(struct arena *arena, struct pendings pendings)
{
	size_t count = pendings.count;
	bool *leads_to = arena_alloc(arena, count * count * sizeof *leads_to);
	enum precedence first = STOPPING;

	for (size_t pair = 0; pair < count * count; pair++)
		leads_to[pair] =
			could_change(&pendings.items[pair / count], &pendings.items[pair % count]);
	for (size_t via = 0; via < count; via++)
		for (size_t from = 0; from < count; from++)
			for (size_t to = 0; to < count && leads_to[from * count + via]; to++)
				leads_to[from * count + to] |= leads_to[via * count + to];
	for (size_t own = 0; own < count; own++) {
		struct pending *pending = &pendings.items[own];

		pending->is_due = true;
		for (size_t other = 0; other < count; other++)
			pending->is_due &=
				!leads_to[other * count + own] || leads_to[own * count + other];
		if (pending->is_due)
			first = MIN(first, precedence_of(pending));
	}

	bool is_taken = false;

	/* Equal blocks and stops act together. Moves cannot, so the lowest seat's goes first. */
	FOR_EACH (pending, pendings) {
		pending->is_due &= precedence_of(pending) == first && !is_taken;
		is_taken |= pending->is_due && (first == SWAPPING || first == REDIRECTING);
	}
}

void mf_resolve_interference(struct night *night)
{
	for (;;) {
		struct pendings pendings = {0};

		FOR_EACH (action, night->actions)
			if (action->fate == UNRESOLVED && (action->ability->effects & INTERFERING))
				PUSH(night->arena, pendings,
				     (struct pending){action, present_reach(night, action)});
		if (!pendings.count)
			return;
		widen_reach(night, pendings);
		if (!mark_unchangeable(pendings))
			mark_first_in_loops(night->arena, pendings);
		FOR_EACH (pending, pendings)
			if (pending->is_due)
				mf_land(night, pending->action);
		FOR_EACH (pending, pendings)
			if (pending->is_due)
				mf_interfere(night, pending->action);
	}
}
