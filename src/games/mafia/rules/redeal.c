/* Changes what the rulebook hides from a viewer: roles, votes, actions and reviews. */
#include "games/mafia/rules/night/night.h"

static bool may_watch(const struct mf_state *state, viewer_t viewer, const struct ballot *ballot)
{
	return ballot->voters == EVERY_ROLE ||
	       (viewer && HAS(ballot->voters, state->hands[viewer].role));
}

/* All that a role's holder gives away to the viewer merely by having it. */
static bool look_alike(const struct mf_state *state, viewer_t viewer, int one, int other)
{
	const struct mf_setup *setup = state->setup;
	set_t both = ONLY(one) | ONLY(other);

	const struct role *first = &setup->roles[one], *second = &setup->roles[other];
	set_t traits = first->traits | second->traits | setup->teams[first->team].traits |
		       setup->teams[second->team].traits;

	if (first->votes != second->votes || (viewer && (mf_role(state, viewer)->knows & both)) ||
	    (viewer && mf_has_trait(state, viewer, LOVER) && HAS(traits, LOVER)))
		return false;
	for (int i = 0; viewer && i < setup->channel_count; i++)
		if (HAS(setup->channels[i].members, state->hands[viewer].role) &&
		    (setup->channels[i].shows ? setup->channels[i].members & both
					      : mf_size(setup->channels[i].members & both) == 1))
			return false;
	for (const struct ballot *each = setup->ballots;
	     each < setup->ballots + setup->ballot_count; each++)
		if (may_watch(state, viewer, each) &&
		    (mf_size(each->voters & both) == 1 || mf_size(each->among & both) == 1 ||
		     (!each->secret && each->weights[one] != each->weights[other])))
			return false;
	return true;
}

static set_t roles_in_the_know(const struct mf_setup *setup)
{
	set_t roles = 0;

	for (int i = 0; i < setup->channel_count; i++)
		roles |= setup->channels[i].members;
	for (int i = 0; i < setup->role_count; i++)
		roles |= setup->roles[i].knows;
	return roles;
}

/* Those whose roles, besides their targets', bear on what natural resolution comes to. */
static set_t entangled(const struct mf_state *state)
{
	set_t seats = mf_with_trait(state, LOVER) | state->silenced;

	FOR_EACH_SEAT (seat, state->seats) {
		seats |= mf_linked(state, seat) | ONLY(state->hands[seat].mark);
		FOR_EACH_ABILITY (ability, state, seat) {
			if (mf_is(ability, COMPULSIVE) && mf_may_stand(state, seat, ability))
				return FULL_SET;
			if (mf_is_using(state, seat, ability) || mf_does(ability, INHERIT))
				seats |= ONLY(seat) |
					 ONLY(state->hands[seat].uses[ability->index].second);
			/* A recruit learns who the others are. */
			if (mf_is_using(state, seat, ability) && mf_does(ability, RECRUIT))
				seats |= mf_side(state, seat);
			/* An heir learns what the new role knows. */
			if (mf_does(ability, INHERIT) && !HAS(state->dead, seat))
				seats |= mf_holders(state, roles_in_the_know(state->setup));
		}
	}
	return seats;
}

/* The seats on whose role the end of this phase may turn. */
static set_t in_the_spotlight(const struct mf_state *state)
{
	set_t seats = state->doomed | (state->setup->is_natural ? entangled(state) : 0);

	FOR_EACH_SEAT (seat, state->seats)
		for (int ability = 0; ability < state->setup->ability_count; ability++)
			seats |= ONLY(state->hands[seat].uses[ability].target);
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
	fixed |= viewer ? mf_insiders(state, viewer) : 0;
	FOR_EACH_IN (seat, mf_first(state->seats) & ~fixed) {
		set_t peers = HAS(state->dead, seat) ? state->dead : mf_living(state);
		seat_t other = any_of(stream, peers & ~fixed);

		if (look_alike(state, viewer, state->hands[seat].role, state->hands[other].role))
			swap_hands(state, viewer, seat, other);
	}
}

/* Such a viewer may be told whom the teams have chosen. */
static bool is_at_dawn(const struct mf_state *state, viewer_t viewer)
{
	FOR_EACH_ABILITY (ability, state, viewer)
		if (viewer && ability->moment == BEFORE_DAWN && mf_can_use(state, viewer, ability))
			return true;
	return false;
}

static bool weigh_alike(const struct mf_state *state, int ballot, seat_t one, seat_t other)
{
	const int *weights = mf_ballot(state, ballot)->weights;

	return weights[state->hands[one].role] == weights[state->hands[other].role] &&
	       mf_role(state, one)->votes == mf_role(state, other)->votes;
}

static void change_votes(struct mf_state *state, viewer_t viewer, int ballot, enum redeal what,
			 struct stream *stream)
{
	struct poll poll = mf_poll(state, ballot);
	set_t others = poll.voters & ~ONLY(viewer) & ~state->silenced;

	if ((!poll.secret && may_watch(state, viewer, mf_ballot(state, ballot))) ||
	    (poll.result == KILLS && is_at_dawn(state, viewer)))
		return;
	FOR_EACH_IN (seat, others) {
		seat_t other = any_of(stream, others);

		if (what == REDEAL_ALL)
			state->votes[ballot][seat] = any_of(stream, poll.choices | ONLY(NO_VOTE));
		else if (poll.result != KILLS && weigh_alike(state, ballot, seat, other))
			swap_votes(state->votes[ballot], seat, other);
	}
}

static void change_actions(struct mf_state *state, viewer_t viewer, seat_t seat,
			   struct stream *stream)
{
	struct hand *hand = &state->hands[seat];
	bool shows_team_orders =
		viewer && (is_at_dawn(state, viewer) || HAS(mf_insiders(state, viewer), seat));

	FOR_EACH_SEAT (other, state->seats)
		if (hand->findings[other] && stream_below(stream, 2))
			hand->findings[other] = NULL;
	FOR_EACH_ABILITY (ability, state, seat) {
		struct use *use = &hand->uses[ability->index];

		if (ability->is_shared && shows_team_orders)
			continue;
		if (ability->modifiers.uses)
			hand->spent[ability->index] =
				(int)stream_below(stream, ability->modifiers.uses + 1);
		if (hand->last[ability->index].round && stream_below(stream, 2))
			hand->last[ability->index] = (struct last_use){0};
		use->target = any_of(stream, mf_reach(state, seat, ability) | ONLY(0));
		if (mf_target_count(ability) == 2)
			use->second = any_of(stream, mf_reach(state, seat, ability));
		if (mf_takes_text(ability))
			use->text = stream_below(stream, 2) ? "?" : NULL;
	}
}

static void change_bonds(struct mf_state *state, viewer_t viewer, seat_t seat,
			 struct stream *stream)
{
	struct hand *hand = &state->hands[seat];
	set_t strangers = mf_first(state->seats) & ~ONLY(viewer) & ~ONLY(seat);
	bool has_voted = false;

	hand->result = stream_below(stream, 2) ? mf_flags[stream_below(stream, 2)] : NULL;
	hand->has_attacked = stream_below(stream, 2);
	if (hand->mark)
		hand->mark = any_of(stream, strangers);
	if (state->lovers[seat] && !HAS(state->lovers[seat], viewer))
		state->lovers[seat] = ONLY(any_of(stream, strangers));
	if (state->guests[seat] && !HAS(state->guests[seat], viewer))
		state->guests[seat] = ONLY(any_of(stream, strangers));
	for (int ballot = 0; ballot < MAX_BALLOTS; ballot++)
		has_voted |= state->votes[ballot][seat] != NO_VOTE;
	if (!has_voted && !stream_below(stream, 4))
		state->silenced ^= ONLY(seat);
}

static void forget_private_counts(struct mf_state *state, viewer_t viewer, struct stream *stream)
{
	size_t kept = 0;

	FOR_EACH (poll, state->counted)
		if (!poll->is_private || HAS(poll->voters, viewer) || stream_below(stream, 2))
			state->counted.items[kept++] = *poll;
	state->counted.count = kept;
}

/* Players learn of a review only when it opens, and never of what it is about to announce. */
static void change_review(struct mf_state *state, struct stream *stream)
{
	if (state->review != REVIEW_OPEN) {
		state->review = stream_below(stream, 2) ? REVIEW_ASKED : NO_REVIEW;
		return;
	}
	state->lots = (int)stream_below(stream, MAX_LOTS);
	state->doomed = ONLY(any_of(stream, mf_living(state)));
	state->spared = ONLY(any_of(stream, mf_living(state))) & ~state->doomed;
}

void mf_redeal(struct mf_state *state, viewer_t viewer, enum redeal what, struct stream *stream)
{
	if (state->is_over || viewer == VIEWER_GM)
		return;
	shuffle_roles(state, viewer,
		      what == REDEAL_QUIET || is_at_dawn(state, viewer) ? in_the_spotlight(state)
									: 0,
		      stream);
	for (int ballot = 0; ballot < mf_ballot_count(state); ballot++)
		change_votes(state, viewer, ballot, what, stream);
	FOR_EACH_SEAT (seat, what == REDEAL_ALL ? state->seats : 0)
		if (seat != viewer)
			change_actions(state, viewer, seat, stream);
	FOR_EACH_SEAT (seat, what == REDEAL_ALL && state->setup->is_natural ? state->seats : 0)
		if (seat != viewer)
			change_bonds(state, viewer, seat, stream);
	forget_private_counts(state, viewer, stream);
	if (state->report.count)
		state->report.count = stream_below(stream, state->report.count);
	if (what == REDEAL_ALL) {
		change_review(state, stream);
		state->had_secret_ballot = !state->had_secret_ballot;
	}
	mf_drop_void_orders(state);
}
