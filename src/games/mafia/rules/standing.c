/* Who may do what, as the game stands. */
#include <string.h>

#include "games/mafia/rules/state.h"

int mf_ballot_count(const struct mf_state *state)
{
	return state->setup->ballot_count + state->question_count;
}

const struct ballot *mf_ballot(const struct mf_state *state, int index)
{
	int in_setup = state->setup->ballot_count;

	return index < in_setup ? &state->setup->ballots[index]
				: &state->questions[index - in_setup];
}

bool mf_is_open(const struct mf_state *state, int ballot)
{
	return !state->is_over && state->stage != LAST_WORDS &&
	       HAS(mf_ballot(state, ballot)->phases, state->phase);
}

struct poll mf_poll(const struct mf_state *state, int ballot)
{
	const struct ballot *terms = mf_ballot(state, ballot);
	struct poll poll = {
		.name = terms->name,
		.question = terms->question,
		.phase = state->setup->phases[state->phase].name,
		.round = state->round,
		.answers = terms->answers,
		.voters = mf_holders(state, terms->voters) & mf_living(state),
		.choices = (mf_holders(state, terms->among) & mf_living(state)) |
			   (terms->allows_nobody ? ONLY(NOBODY) : 0),
		.is_private = terms->voters != EVERY_ROLE,
		.secret = terms->secret,
		.needs_majority = terms->needs_majority,
		.ends_phase = terms->ends_phase,
		.tie = terms->tie,
		.result = terms->result,
		.decisive = terms->decisive,
	};

	if (terms->answers.count)
		poll.choices = mf_first((int)terms->answers.count);
	FOR_EACH_IN (seat, poll.voters) {
		poll.votes[seat] = state->votes[ballot][seat];

		/* Until they are cast, a role's votes must show in no weight and no majority. */
		int votes = poll.votes[seat] ? mf_role(state, seat)->votes : 1;

		poll.weights[seat] =
			MIN(terms->weights[state->hands[seat].role] * votes, MAX_WEIGHT);
	}
	mf_poll_add_up(&poll);
	return poll;
}

bool mf_has_uses(const struct mf_state *state, seat_t seat, const struct ability *ability)
{
	return !ability->modifiers.uses ||
	       state->hands[seat].spent[ability->index] < ability->modifiers.uses;
}

bool mf_is_in_season(const struct mf_state *state, seat_t seat, const struct ability *ability)
{
	int round = state->round, last = state->hands[seat].last[ability->index].round;

	if (state->is_over || !HAS(ability->phases, state->phase) ||
	    !mf_has_uses(state, seat, ability))
		return false;
	if (last && ((mf_is(ability, NON_CONSECUTIVE) && last == round - 1) ||
		     (ability->moment == AT_ONCE && last == round)))
		return false;
	return mf_fits_round(ability, round);
}

static bool can_use_in(const struct mf_state *state, enum phase_stage stage, seat_t seat,
		       const struct ability *ability)
{
	if (!mf_is_ordered(ability) || !mf_is_in_season(state, seat, ability))
		return false;
	if (mf_is_for_the_dying(ability))
		return stage == LAST_WORDS && HAS(state->choosers, seat) &&
		       (ability->moment == ON_DEATH || HAS(state->voted_out, seat));
	return !HAS(state->dead, seat) &&
	       stage == (ability->moment == BEFORE_DAWN ? DAWN : MAIN_STAGE);
}

bool mf_can_use(const struct mf_state *state, seat_t seat, const struct ability *ability)
{
	return can_use_in(state, state->stage, seat, ability);
}

bool mf_may_stand(const struct mf_state *state, seat_t seat, const struct ability *ability)
{
	return mf_can_use(state, seat, ability) ||
	       (state->stage == DAWN && can_use_in(state, MAIN_STAGE, seat, ability));
}

set_t mf_reach(const struct mf_state *state, seat_t seat, const struct ability *ability)
{
	struct last_use last = state->hands[seat].last[ability->index];
	set_t barred = ability->on_self ? 0 : ONLY(seat);

	if (mf_does(ability, FREE_TEXT) || !mf_may_stand(state, seat, ability))
		return 0;
	if (!mf_target_count(ability))
		return ONLY(seat);
	if (mf_is(ability, INDECISIVE) && last.round == state->round - 1)
		barred |= ONLY(last.target) | ONLY(last.second);
	return mf_living(state) & ~barred;
}

bool mf_is_using(const struct mf_state *state, seat_t seat, const struct ability *ability)
{
	const struct use *use = &state->hands[seat].uses[ability->index];

	return use->target || use->text;
}

set_t mf_victims_told(const struct mf_state *state, seat_t seat)
{
	set_t victims = 0;
	bool is_told = false;

	FOR_EACH_ABILITY (ability, state, seat)
		is_told |= ability->moment == BEFORE_DAWN && mf_can_use(state, seat, ability);
	FOR_EACH_SEAT (killer, is_told ? state->seats : 0)
		FOR_EACH_ABILITY (ability, state, killer)
			if (ability->is_shared && mf_does(ability, KILL))
				victims |= ONLY(state->hands[killer].uses[ability->index].target);
	for (int ballot = 0; is_told && ballot < mf_ballot_count(state); ballot++) {
		struct poll poll = mf_poll(state, ballot);

		victims |= poll.result == KILLS ? mf_poll_leaders(&poll) : 0;
	}
	return victims & mf_living(state);
}

static bool is_sound(const struct mf_state *state, seat_t seat, const struct ability *ability)
{
	const struct use *use = &state->hands[seat].uses[ability->index];
	set_t reach = mf_reach(state, seat, ability);

	if (!mf_may_stand(state, seat, ability) || ability->moment == AT_ONCE ||
	    mf_takes_text(ability) != (use->text != NULL))
		return false;
	if (mf_does(ability, FREE_TEXT))
		return true;
	if (mf_target_count(ability) == 2 ? !HAS(reach & ~ONLY(use->target), use->second)
					  : use->second != 0)
		return false;
	return HAS(reach, use->target) || (mf_does(ability, PARDON) && use->target == seat);
}

static void drop_void_uses(struct mf_state *state, seat_t seat)
{
	struct use kept[MAX_ABILITIES] = {0};
	bool has_acted = false;

	FOR_EACH_ABILITY (ability, state, seat) {
		bool is_rivalled =
			!ability->is_shared && has_acted && mf_has_trait(state, seat, ONE_ACTION);

		if (!mf_is_using(state, seat, ability))
			continue;
		FOR_EACH_IN (other, ability->is_shared ? mf_insiders(state, seat) : 0)
			is_rivalled |= other < seat && mf_is_using(state, other, ability);
		if (is_rivalled || !is_sound(state, seat, ability))
			continue;
		kept[ability->index] = state->hands[seat].uses[ability->index];
		has_acted |= !ability->is_shared;
	}
	memcpy(state->hands[seat].uses, kept, sizeof kept);
}

struct ballot *mf_add_question(struct arena *arena, struct mf_state *state)
{
	struct ballot *ballot = &state->questions[state->question_count++];

	*ballot = mf_plain_ballot(text_format(arena, "Q%d", state->question_count));
	return ballot;
}

void mf_drop_void_orders(struct mf_state *state)
{
	for (int ballot = 0; ballot < MAX_BALLOTS; ballot++) {
		struct poll poll = {0};

		if (ballot < mf_ballot_count(state) && mf_is_open(state, ballot))
			poll = mf_poll(state, ballot);
		FOR_EACH_SEAT (seat, state->seats)
			if (!HAS(poll.choices, poll.votes[seat]) || HAS(state->silenced, seat))
				state->votes[ballot][seat] = NO_VOTE;
	}
	FOR_EACH_SEAT (seat, state->seats)
		drop_void_uses(state, seat);
}
