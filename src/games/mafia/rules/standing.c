/* Who is what, and who may do what, as the game stands. */
#include "games/mafia/rules/state.h"

const struct role *mf_role(const struct mf_state *state, seat_t seat)
{
	return &state->plan->roles[state->hands[seat].role];
}

const struct team *mf_team(const struct mf_state *state, seat_t seat)
{
	return &state->plan->teams[mf_role(state, seat)->team];
}

set_t mf_living(const struct mf_state *state)
{
	return mf_first(state->seats) & ~state->dead;
}

set_t mf_holders(const struct mf_state *state, set_t roles)
{
	set_t seats = 0;

	FOR_EACH_SEAT (seat, state->seats)
		if (HAS(roles, state->hands[seat].role))
			seats |= ONLY(seat);
	return seats;
}

int mf_ballot_count(const struct mf_state *state)
{
	return state->plan->ballot_count + state->question_count;
}

const struct ballot *mf_ballot(const struct mf_state *state, int index)
{
	int planned = state->plan->ballot_count;

	return index < planned ? &state->plan->ballots[index] : &state->questions[index - planned];
}

bool mf_is_open(const struct mf_state *state, int ballot)
{
	return !state->is_over && HAS(mf_ballot(state, ballot)->phases, state->phase);
}

struct poll mf_poll(const struct mf_state *state, int ballot)
{
	const struct ballot *terms = mf_ballot(state, ballot);
	struct poll poll = {
		.name = terms->name,
		.question = terms->question,
		.phase = state->plan->phases[state->phase].name,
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
	};

	if (terms->answers.count)
		poll.choices = mf_first((int)terms->answers.count);
	FOR_EACH_IN (seat, poll.voters) {
		poll.weights[seat] = terms->weights[state->hands[seat].role];
		poll.votes[seat] = state->votes[ballot][seat];
	}
	mf_poll_add_up(&poll);
	return poll;
}

bool mf_can_use(const struct mf_state *state, seat_t seat, int ability)
{
	const struct ability *terms = &state->plan->abilities[ability];

	return !state->is_over && !HAS(state->dead, seat) &&
	       HAS(mf_role(state, seat)->abilities, ability) && HAS(terms->phases, state->phase) &&
	       (!terms->uses || state->hands[seat].spent[ability] < terms->uses);
}

set_t mf_targets(const struct mf_state *state, seat_t seat, int ability)
{
	const struct ability *terms = &state->plan->abilities[ability];

	if (terms->effect == FREE_TEXT || !mf_can_use(state, seat, ability))
		return 0;
	return mf_living(state) & ~(terms->on_self ? 0 : ONLY(seat));
}

bool mf_is_using(const struct mf_state *state, seat_t seat, int ability)
{
	return state->hands[seat].targets[ability] || state->hands[seat].texts[ability];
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
			if (!HAS(poll.choices, poll.votes[seat]))
				state->votes[ballot][seat] = NO_VOTE;
	}
	FOR_EACH_SEAT (seat, state->seats) {
		struct hand *hand = &state->hands[seat];

		for (int ability = 0; ability < state->plan->ability_count; ability++) {
			if (!HAS(mf_targets(state, seat, ability), hand->targets[ability]))
				hand->targets[ability] = 0;
			if (!mf_can_use(state, seat, ability))
				hand->texts[ability] = NULL;
		}
	}
}
