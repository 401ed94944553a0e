/* What resolved actions leave behind, and what is told of them. */
#include <string.h>

#include "games/mafia/rules/night/night.h"

/* Every such event waits for the mail that all get, so that no mail shows who had one. */
#define TELL_SEAT(turn, seat, ...)                                                                 \
	TELL(turn, AUDIENCE_OF(seat), WITH_NEXT_MAIL, __VA_ARGS__, ARG_SEAT("seat", seat))

static void spend(struct mf_state *state, seat_t seat, const struct ability *ability,
		  struct use order, int times)
{
	FOR_EACH_IN (holder, ability->is_shared ? mf_insiders(state, seat) : ONLY(seat)) {
		struct hand *hand = &state->hands[holder];

		if (ability->modifiers.uses)
			hand->spent[ability->index] =
				MIN(hand->spent[ability->index] + times, ability->modifiers.uses);
		if (mf_is(ability, NON_CONSECUTIVE) || mf_is(ability, INDECISIVE) ||
		    ability->moment == AT_ONCE)
			hand->last[ability->index] =
				(struct last_use){state->round, order.target, order.second};
	}
}

static void spend_all(struct mf_state *state, const struct night *night)
{
	FOR_EACH (action, night->actions) {
		const struct ability *ability = action->ability;

		/* A passive one has a record for its order, and another for each blow that it
		 * strikes. */
		if (action->actor && (ability->moment != PASSIVE || !action->target))
			spend(state, action->actor, ability, action->order, 1);
		if (action->actor && action->target && mf_does(ability, KILL) &&
		    state->setup->is_natural)
			state->hands[action->actor].has_attacked = true;
	}
	FOR_EACH_SEAT (seat, state->seats)
		FOR_EACH_ABILITY (ability, state, seat)
			if (night->needed[seat][ability->index] && !mf_is(ability, ACTIVATED))
				spend(state, seat, ability, (struct use){0},
				      night->needed[seat][ability->index]);
}

/* Tells the ordered target, as the true one would show a swap or a redirection. */
static void tell_result(struct mf_turn *turn, const struct night *night, struct action *action)
{
	struct mf_state *state = turn->state;
	seat_t seat = action->actor;
	struct hand *hand = &state->hands[seat];
	const char *result = action->fate == WORKED ? mf_inspect(night, action) : NULL;
	struct argument target = ARG_SEAT("target", action->order.target);

	action->result = result;
	if (result && action->ability->learns <= LEARNS_ROLE_NAME)
		hand->findings[action->order.target] = result;
	if (!state->setup->is_natural && result) {
		TELL(turn, AUDIENCE_OF(seat), WITH_NEXT_MAIL, "mafia.event.finding",
		     ARG_SEAT("seat", seat), target, NAMED(turn, "finding", result));
	} else if (!state->setup->is_natural) {
		TELL_SEAT(turn, seat, "mafia.event.no-finding");
	} else {
		result = result ? result : "no result";
		hand->result = hand->result
				       ? text_format(turn->arena, "%s, %s", hand->result, result)
				       : result;
		TELL_SEAT(turn, seat, "mafia.event.result", target,
			  NAMED(turn, "ability", action->ability->name),
			  ARG_MESSAGE("result",
				      mf_result_words(turn->arena, state->setup->shipped, result)));
	}
}

/* Two teams that reach for one player both fail. */
static bool can_recruit(const struct night *night, const struct action *action)
{
	const struct mf_state *state = night->state;

	FOR_EACH (other, night->actions)
		if (mf_works(other, RECRUIT) && other->target == action->target &&
		    mf_team(state, other->actor) != mf_team(state, action->actor))
			return false;
	return mf_has_trait(state, action->target, TOWN) &&
	       mf_team(state, action->target) != mf_team(state, action->actor);
}

static void recruit(struct mf_turn *turn, const struct night *night, set_t dying)
{
	struct mf_state *state = turn->state;
	const struct team *joins[SET_SIZE] = {0};

	FOR_EACH (action, night->actions) {
		if (!mf_works(action, RECRUIT))
			continue;
		if (!HAS(dying, action->target) && can_recruit(night, action))
			joins[action->target] = mf_team(state, action->actor);
		else if (!action->effect_fate)
			action->effect_fate = NOT_RECRUITED;
	}
	FOR_EACH_SEAT (seat, state->seats) {
		if (!joins[seat])
			continue;
		state->hands[seat].recruited = (int)(joins[seat] - state->setup->teams) + 1;
		TELL_SEAT(turn, seat, "mafia.event.recruited",
			  NAMED(turn, "team", joins[seat]->name));
	}
}

static void link_lovers(struct mf_turn *turn, seat_t one, seat_t other)
{
	if (one == other)
		return;
	turn->state->lovers[MIN(one, other)] |= ONLY(MAX(one, other));
	TELL_SEAT(turn, one, "mafia.event.linked", ARG_SEAT("lover", other));
	TELL_SEAT(turn, other, "mafia.event.linked", ARG_SEAT("lover", one));
}

static void deliver(struct mf_turn *turn, const struct action *action)
{
	struct mf_state *state = turn->state;
	seat_t actor = action->actor, target = action->target;

	if (mf_works(action, LINK))
		link_lovers(turn, target, action->second);
	if (mf_works(action, INVITE) && !HAS(state->guests[actor] | ONLY(actor), target)) {
		state->guests[actor] |= ONLY(target);
		TELL_SEAT(turn, target, "mafia.event.invited", ARG_SEAT("host", actor));
	}
	if (mf_works(action, VOUCH) && target != actor) {
		state->hands[target].findings[actor] = mf_team(state, actor)->name;
		TELL_SEAT(turn, target, "mafia.event.vouched", ARG_SEAT("other", actor),
			  NAMED(turn, "team", mf_team(state, actor)->name));
	}
}

/* One kind at a time, and texts in their own order, as that of the seats would hint at senders. */
static void deliver_unsigned(struct mf_turn *turn, const struct night *night)
{
	for (const char *sent = "";;) {
		const char *next = NULL;

		FOR_EACH (action, night->actions)
			if (mf_works(action, WRITE) && strcmp(action->order.text, sent) > 0 &&
			    (!next || strcmp(action->order.text, next) < 0))
				next = action->order.text;
		if (!(sent = next))
			break;
		FOR_EACH (action, night->actions)
			if (mf_works(action, WRITE) && text_equal(action->order.text, sent))
				TELL_SEAT(turn, action->target, "mafia.event.letter",
					  mf_free_text(turn->arena, sent));
	}
	FOR_EACH (action, night->actions)
		if (mf_works(action, GIVE))
			TELL_SEAT(turn, action->target, "mafia.event.fruit");
	FOR_EACH (action, night->actions) {
		if (!mf_works(action, SILENCE) || HAS(turn->state->silenced, action->target))
			continue;
		turn->state->silenced |= ONLY(action->target);
		TELL_SEAT(turn, action->target, "mafia.event.silenced");
	}
}

/* A result stands until the next phase in which its holder could have had another. */
static void forget_results(struct mf_state *state)
{
	FOR_EACH_SEAT (seat, state->seats)
		FOR_EACH_ABILITY (ability, state, seat)
			if (mf_does(ability, INVESTIGATE) && HAS(ability->phases, state->phase) &&
			    ability->moment != AT_ONCE)
				state->hands[seat].result = NULL;
}

void mf_settle_actions(struct mf_turn *turn, const struct resolution *resolution, bool ends_phase)
{
	struct mf_state *state = turn->state;
	const struct night *night = resolution->night;

	if (ends_phase) {
		state->silenced = 0;
		forget_results(state);
	}
	FOR_EACH (action, night->actions)
		if (mf_does(action->ability, INVESTIGATE))
			state->hands[action->actor].result = NULL;
	spend_all(state, night);
	FOR_EACH (action, night->actions)
		deliver(turn, action);
	deliver_unsigned(turn, night);
	recruit(turn, night, resolution->dying);
	FOR_EACH (action, night->actions)
		if (mf_does(action->ability, INVESTIGATE))
			tell_result(turn, night, action);
	if (!mf_has_first_rules(state))
		mf_add_outcomes(turn->arena, resolution, &state->report);
}

void mf_expose(struct mf_turn *turn, seat_t seat, enum exposure exposure)
{
	struct mf_state *state = turn->state;
	const struct role *role = mf_role(state, seat);

	if (exposure == SHOWS_NOTHING || !state->setup->has_roles)
		return;
	if (exposure > state->shown[seat])
		state->shown[seat] = exposure;

	struct argument team = NAMED(turn, "team", mf_team_shown(state, seat)->name);

	if (exposure == SHOWS_TEAM)
		TELL(turn, AUDIENCE_ALL, WITH_NEXT_MAIL, "mafia.event.team", ARG_SEAT("seat", seat),
		     team);
	else
		TELL(turn, AUDIENCE_ALL, WITH_NEXT_MAIL, "mafia.event.role", ARG_SEAT("seat", seat),
		     role->title
			     ? ARG_MESSAGE("role", mf_title_words(turn->arena, true, role->title))
			     : NAMED(turn, "role", role->name),
		     team);
}

static bool has_own_ability(const struct mf_state *state, seat_t seat)
{
	FOR_EACH_ABILITY (ability, state, seat)
		if (!ability->is_shared && !mf_does(ability, INHERIT))
			return true;
	return false;
}

static void inherit(struct mf_turn *turn, seat_t heir, set_t dead)
{
	struct mf_state *state = turn->state;
	struct hand *hand = &state->hands[heir];

	FOR_EACH_IN (seat, dead & mf_side(state, heir)) {
		if (!has_own_ability(state, seat))
			continue;
		hand->role = state->hands[seat].role;
		hand->recruited = state->hands[seat].recruited;
		for (int index = 0; index < MAX_ABILITIES; index++) {
			if (!mf_role(state, heir)->abilities[index])
				continue;
			hand->spent[index] = 0;
			hand->last[index] = (struct last_use){0};
		}
		/* What was shown of the old role must not show the new one. */
		state->shown[heir] = MIN(state->shown[heir], SHOWS_TEAM);
		TELL_SEAT(turn, heir, "mafia.event.inherited");
		return;
	}
}

static bool has_last_words(const struct mf_state *state,
			   const struct ability *const abilities[MAX_ABILITIES], bool is_voted_out)
{
	for (int index = 0; index < MAX_ABILITIES; index++)
		if (abilities[index] && HAS(abilities[index]->phases, state->phase) &&
		    mf_fits_round(abilities[index], state->round) &&
		    (abilities[index]->moment == ON_DEATH ||
		     (abilities[index]->moment == ON_ELIMINATION && is_voted_out)))
			return true;
	return false;
}

/* Goes only by what everyone knows, so being asked gives nothing away. */
static bool may_have_last_words(const struct mf_state *state, seat_t seat, bool is_voted_out)
{
	const struct mf_setup *setup = state->setup;

	for (const struct role *role = setup->roles; role < setup->roles + setup->role_count;
	     role++)
		if ((state->shown[seat] != SHOWS_ROLE || role == mf_role(state, seat)) &&
		    (has_last_words(state, role->abilities, is_voted_out) ||
		     has_last_words(state, setup->teams[role->team].abilities, is_voted_out)))
			return true;
	return false;
}

void mf_bury(struct mf_turn *turn, set_t seats, set_t voted_out, const char *message_id)
{
	struct mf_state *state = turn->state;

	seats &= mf_living(state);
	FOR_EACH_IN (seat, seats) {
		state->dead |= ONLY(seat);
		TELL(turn, AUDIENCE_ALL, WITH_NEXT_MAIL, message_id, ARG_SEAT("seat", seat));
		mf_expose(turn, seat, mf_role(state, seat)->on_death);
		if (may_have_last_words(state, seat, HAS(voted_out, seat)))
			state->choosers |= ONLY(seat);
	}
	FOR_EACH_IN (seat, seats ? mf_living(state) : 0) {
		bool is_heir = false;

		FOR_EACH_ABILITY (ability, state, seat)
			is_heir |=
				mf_does(ability, INHERIT) && mf_is_in_season(state, seat, ability);
		if (is_heir)
			inherit(turn, seat, seats);
	}
}
