/* Changes what the rulebook hides from a viewer: roles, secret votes and others' actions. */
#include "games/mafia/rules/state.h"

static bool may_watch(const struct mf_state *state, viewer_t viewer, const struct ballot *ballot)
{
	return ballot->voters == EVERY_ROLE ||
	       (viewer && HAS(ballot->voters, state->hands[viewer].role));
}

/* All that a role's holder gives away to the viewer merely by having it. */
static bool look_alike(const struct mf_state *state, viewer_t viewer, int one, int other)
{
	const struct plan *plan = state->plan;
	set_t both = ONLY(one) | ONLY(other);

	if (viewer && (mf_role(state, viewer)->knows & both))
		return false;
	for (int i = 0; viewer && i < plan->channel_count; i++)
		if (HAS(plan->channels[i].members, state->hands[viewer].role) &&
		    mf_size(plan->channels[i].members & both) == 1)
			return false;
	for (const struct ballot *each = plan->ballots; each < plan->ballots + plan->ballot_count;
	     each++)
		if (may_watch(state, viewer, each) &&
		    (mf_size(each->voters & both) == 1 || mf_size(each->among & both) == 1 ||
		     (!each->secret && each->weights[one] != each->weights[other])))
			return false;
	return true;
}

/* The seats on whose role the end of this phase may turn. */
static set_t in_the_spotlight(const struct mf_state *state)
{
	set_t seats = state->doomed;

	FOR_EACH_SEAT (seat, state->seats)
		for (int ability = 0; ability < state->plan->ability_count; ability++)
			seats |= ONLY(state->hands[seat].targets[ability]);
	for (int ballot = 0; ballot < mf_ballot_count(state); ballot++) {
		struct poll poll = mf_poll(state, ballot);

		FOR_EACH_IN (seat, poll.answers.count ? 0 : poll.voters)
			if (poll.is_private || poll.result == KILLS ||
			    HAS(mf_poll_leaders(&poll), poll.votes[seat]))
				seats |= ONLY(poll.votes[seat]);
	}
	return seats;
}

static void swap_votes(int votes[SET_SIZE], seat_t one, seat_t other)
{
	int kept = votes[one];

	votes[one] = votes[other];
	votes[other] = kept;
}

static void swap_hands(struct mf_state *state, viewer_t viewer, seat_t one, seat_t other)
{
	struct hand kept = state->hands[one];

	state->hands[one] = state->hands[other];
	state->hands[other] = kept;
	for (int ballot = 0; ballot < mf_ballot_count(state); ballot++)
		if (mf_ballot(state, ballot)->secret ||
		    !may_watch(state, viewer, mf_ballot(state, ballot)))
			swap_votes(state->votes[ballot], one, other);
}

static seat_t any_of(struct stream *stream, set_t seats)
{
	return seats ? mf_member(seats, (int)stream_below(stream, mf_size(seats))) : 0;
}

static void shuffle_roles(struct mf_state *state, viewer_t viewer, set_t fixed,
			  struct stream *stream)
{
	FOR_EACH_SEAT (seat, state->seats)
		if (seat == viewer || state->shown[seat] || state->hands[viewer].findings[seat])
			fixed |= ONLY(seat);
	FOR_EACH_IN (seat, mf_first(state->seats) & ~fixed) {
		set_t peers = HAS(state->dead, seat) ? state->dead : mf_living(state);
		seat_t other = any_of(stream, peers & ~fixed);

		if (look_alike(state, viewer, state->hands[seat].role, state->hands[other].role))
			swap_hands(state, viewer, seat, other);
	}
}

static void change_votes(struct mf_state *state, viewer_t viewer, int ballot, enum redeal what,
			 struct stream *stream)
{
	struct poll poll = mf_poll(state, ballot);
	set_t others = poll.voters & ~ONLY(viewer);

	if (!poll.secret && may_watch(state, viewer, mf_ballot(state, ballot)))
		return;
	FOR_EACH_IN (seat, others) {
		seat_t other = any_of(stream, others);

		if (what == REDEAL_ALL)
			state->votes[ballot][seat] = any_of(stream, poll.choices | ONLY(NO_VOTE));
		else if (poll.result != KILLS && poll.weights[seat] == poll.weights[other])
			swap_votes(state->votes[ballot], seat, other);
	}
}

static void change_actions(struct mf_state *state, seat_t seat, struct stream *stream)
{
	struct hand *hand = &state->hands[seat];

	FOR_EACH_IN (ability, mf_role(state, seat)->abilities) {
		hand->targets[ability] = any_of(stream, mf_targets(state, seat, ability) | ONLY(0));
		if (state->plan->abilities[ability].effect == FREE_TEXT)
			hand->texts[ability] = stream_below(stream, 2) ? "?" : NULL;
	}
}

void mf_redeal(struct mf_state *state, viewer_t viewer, enum redeal what, struct stream *stream)
{
	if (state->is_over || viewer == VIEWER_GM)
		return;
	shuffle_roles(state, viewer, what == REDEAL_QUIET ? in_the_spotlight(state) : 0, stream);
	for (int ballot = 0; ballot < mf_ballot_count(state); ballot++)
		change_votes(state, viewer, ballot, what, stream);
	FOR_EACH_SEAT (seat, what == REDEAL_ALL ? state->seats : 0)
		if (seat != viewer)
			change_actions(state, seat, stream);
	mf_drop_void_orders(state);
}
