/* Counts the ballots and plays out the abilities, changing nothing. */
#include <string.h>

#include "games/mafia/rules/state.h"

static bool has_majority(const struct poll *poll)
{
	return poll->totals[mf_member(mf_poll_leaders(poll), 0)] >= mf_poll_majority(poll);
}

static set_t break_tie(const struct mf_state *state, const struct poll *poll, set_t leaders)
{
	struct chance lots = {seed_of_number(state->lots)};
	struct stream stream = chance_stream(&lots, poll->name);

	if (poll->tie == TIE_RANDOM)
		return ONLY(mf_member(leaders, (int)stream_below(&stream, mf_size(leaders))));
	return poll->tie == TIE_ALL ? leaders : 0;
}

static void decide(const struct mf_state *state, struct poll *poll, struct reckoning *reckoning)
{
	set_t leaders = mf_poll_leaders(poll);

	if (poll->needs_majority && !has_majority(poll))
		leaders = 0;

	bool is_tied = mf_size(leaders) > 1;

	poll->chosen = is_tied ? break_tie(state, poll, leaders) : leaders;
	reckoning->awaits_moderator |= is_tied && poll->tie == TIE_MODERATOR;
}

/* Returns the seats that the ballot chose. Votes of the `silenced` are not counted. */
static set_t count(struct arena *arena, const struct mf_state *state, int ballot, set_t silenced,
		   struct reckoning *reckoning)
{
	struct poll poll = mf_poll(state, ballot), effective = poll;

	FOR_EACH_IN (seat, silenced)
		effective.votes[seat] = NO_VOTE;
	mf_poll_add_up(&effective);
	/* The voters are told how they voted, and not whether a block spoilt it. */
	decide(state, &poll, reckoning);
	decide(state, &effective, reckoning);
	memset(poll.weights, 0, sizeof poll.weights);
	if (poll.secret)
		memset(poll.votes, 0, sizeof poll.votes);
	poll.ends_phase = false;
	if (poll.voters)
		PUSH(arena, reckoning->counts, poll);
	reckoning->ends_game |= poll.result == ENDS_GAME && (poll.chosen & ~ONLY(NOBODY));
	return poll.answers.count ? 0 : effective.chosen & ~ONLY(NOBODY);
}

static set_t count_all(struct arena *arena, const struct mf_state *state, enum result result,
		       set_t silenced, struct reckoning *reckoning)
{
	set_t chosen = 0;

	for (int ballot = 0; ballot < mf_ballot_count(state); ballot++)
		if (mf_is_open(state, ballot) && mf_ballot(state, ballot)->result == result)
			chosen |= count(arena, state, ballot, silenced, reckoning);
	return chosen;
}

/* Returns the targets of all who use an ability with this effect and are not `stopped`. */
static set_t act(const struct mf_state *state, enum effect effect, set_t stopped,
		 struct reckoning *reckoning)
{
	set_t targets = 0;

	FOR_EACH_SEAT (seat, state->seats) {
		FOR_EACH_IN (ability, mf_role(state, seat)->abilities) {
			if (!mf_is_using(state, seat, ability) ||
			    state->plan->abilities[ability].effect != effect)
				continue;
			if (HAS(stopped, seat)) {
				reckoning->failed[seat] |= ONLY(ability);
				continue;
			}
			targets |= ONLY(state->hands[seat].targets[ability]);
			if (effect == INVESTIGATE)
				reckoning->found[seat] |= ONLY(ability);
		}
	}
	return targets;
}

/* All of one step happens at once, and bears only on the steps after it. */
struct reckoning mf_reckon(struct arena *arena, const struct mf_state *state)
{
	struct reckoning reckoning = {0};
	set_t guarded = 0, killed = 0;

	reckoning.voted_out = count_all(arena, state, ELIMINATES, 0, &reckoning);
	reckoning.unmasked = count_all(arena, state, REVEALS, 0, &reckoning);
	count_all(arena, state, DOES_NOTHING, 0, &reckoning);
	count_all(arena, state, ENDS_GAME, 0, &reckoning);
	for (int step = 0; step < STEPS; step++) {
		enum effect effect = state->plan->order[step];
		set_t stopped = reckoning.blocked | killed;
		set_t targets = act(state, effect, stopped, &reckoning);

		if (effect == BLOCK)
			reckoning.blocked = targets;
		else if (effect == PROTECT)
			guarded = targets;
		else if (effect == KILL)
			killed = (targets | count_all(arena, state, KILLS, stopped, &reckoning)) &
				 ~guarded;
	}
	reckoning.voted_out &= ~state->spared;
	reckoning.dying = (reckoning.voted_out | killed | state->doomed) & ~state->spared;
	return reckoning;
}

bool mf_majority_ends_phase(const struct mf_state *state)
{
	for (int ballot = 0; ballot < mf_ballot_count(state); ballot++) {
		if (!mf_is_open(state, ballot) || !mf_ballot(state, ballot)->ends_phase)
			continue;

		struct poll poll = mf_poll(state, ballot);

		if (has_majority(&poll))
			return true;
	}
	return false;
}
