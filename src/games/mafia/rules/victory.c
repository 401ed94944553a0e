/* Who has won, and the end of the game. */
#include <string.h>

#include "games/mafia/rules/state.h"

void mf_clear_phase(struct mf_state *state)
{
	memset(state->votes, 0, sizeof state->votes);
	FOR_EACH_SEAT (seat, state->seats)
		memset(state->hands[seat].uses, 0, sizeof state->hands[seat].uses);
	state->question_count = state->lots = 0;
	state->doomed = state->spared = 0;
	state->review = NO_REVIEW;
	state->stage = MAIN_STAGE;
}

void mf_end_game(struct mf_turn *turn, set_t winners)
{
	mf_clear_phase(turn->state);
	turn->state->choosers = turn->state->voted_out = 0;
	turn->state->is_over = true;
	turn->state->phase = 0;
	turn->state->winners = winners;
}

/* The living with any of these conditions in their goal. */
static set_t aiming_at(const struct mf_state *state, set_t goals)
{
	set_t seats = 0;

	FOR_EACH_IN (seat, mf_living(state))
		FOR_EACH (condition, mf_team(state, seat)->goal)
			if (HAS(goals, condition->goal))
				seats |= ONLY(seat);
	return seats;
}

set_t mf_survivors(const struct mf_state *state)
{
	return aiming_at(state, ONLY(SURVIVAL));
}

/* Those who win by outnumbering or outliving the rest. */
static set_t threats(const struct mf_state *state)
{
	return aiming_at(state, ONLY(ALONE) | ONLY(PARITY) | ONLY(UNRIVALLED_PARITY));
}

static bool has_killer(const struct mf_state *state, set_t seats)
{
	FOR_EACH_IN (seat, seats) {
		FOR_EACH_ABILITY (ability, state, seat)
			if (mf_does(ability, KILL) && !mf_is_for_the_dying(ability) &&
			    mf_has_uses(state, seat, ability))
				return true;
		for (int i = 0; i < state->setup->ballot_count; i++)
			if (state->setup->ballots[i].result == KILLS &&
			    HAS(state->setup->ballots[i].voters, state->hands[seat].role))
				return true;
	}
	return false;
}

static bool is_met(const struct mf_state *state, const struct condition *condition, set_t side,
		   set_t voted_out)
{
	set_t living = mf_living(state), own = side & living;
	bool has_half = own && 2 * mf_size(own) >= mf_size(living);

	switch (condition->goal) {
	case ALONE:
		return own && (own | mf_survivors(state)) == living;
	case PARITY:
		return has_half;
	case UNRIVALLED_PARITY:
		return has_half && !has_killer(state, threats(state) & ~side);
	case WITHOUT:
	case AT_MOST:
		return own &&
		       mf_size(mf_holders(state, condition->rivals) & living) <= condition->most;
	case NO_THREAT:
		return own && !(threats(state) & ~side);
	case VOTED_OUT:
		return side & voted_out;
	case RIVAL_VOTED_OUT:
		return mf_holders(state, condition->rivals) & voted_out;
	case MARK_VOTED_OUT:
		FOR_EACH_IN (seat, own)
			if (HAS(voted_out, state->hands[seat].mark))
				return true;
		return false;
	default:
		return false;
	}
}

static bool has_won(const struct mf_state *state, const struct team *team, set_t side,
		    set_t voted_out)
{
	bool holds = team->goal.count;

	FOR_EACH (condition, team->goal) {
		if (condition->follows_or && holds)
			return true;
		holds = (holds || condition->follows_or) &&
			is_met(state, condition, side, voted_out);
	}
	return holds;
}

static set_t winners_in(const struct mf_state *state, const struct team *team, set_t voted_out)
{
	set_t members = mf_members(state, team), winners = 0;

	if (!HAS(team->traits, SOLO))
		return has_won(state, team, members, voted_out) ? members : 0;
	FOR_EACH_IN (seat, members)
		if (has_won(state, team, ONLY(seat), voted_out))
			winners |= ONLY(seat);
	return winners;
}

/* Two of different sides who were made lovers win if only they are left. */
static bool is_left_to_a_pair(const struct mf_state *state)
{
	set_t living = mf_living(state);
	seat_t first = mf_member(living, 0), second = mf_member(living, 1);

	return mf_size(living) == 2 && HAS(mf_linked(state, first), second) &&
	       !HAS(mf_side(state, first), second);
}

bool mf_judge_victory(struct mf_turn *turn, set_t voted_out)
{
	struct mf_state *state = turn->state;
	const struct team *teams = state->setup->teams;

	if (is_left_to_a_pair(state)) {
		mf_end_game(turn, mf_living(state));
		return true;
	}
	for (const struct team *team = teams; team < teams + state->setup->team_count; team++) {
		set_t winners = winners_in(state, team, voted_out);

		if (winners) {
			state->winning_team = team->name;
			mf_end_game(turn, winners | mf_survivors(state));
			return true;
		}
	}
	if (mf_living(state) == mf_survivors(state))
		mf_end_game(turn, mf_survivors(state));
	return state->is_over;
}
