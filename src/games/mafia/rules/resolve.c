/* Counts the ballots and plays out the abilities, changing nothing. */
#include <string.h>

#include "games/mafia/rules/night/night.h"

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

static void decide(const struct mf_state *state, struct poll *poll, struct resolution *resolution)
{
	set_t leaders = mf_poll_leaders(poll);

	if (poll->needs_majority && !has_majority(poll))
		leaders = 0;

	bool is_tied = mf_size(leaders) > 1;

	poll->chosen = is_tied ? break_tie(state, poll, leaders) : leaders;
	resolution->awaits_moderator |= is_tied && poll->tie == TIE_MODERATOR;
}

/* Returns the seats that the ballot chose. Votes of the `silenced` are not counted. */
static set_t count(struct arena *arena, const struct mf_state *state, int ballot, set_t silenced,
		   struct resolution *resolution)
{
	struct poll poll = mf_poll(state, ballot), effective = poll;

	FOR_EACH_IN (seat, silenced)
		effective.votes[seat] = NO_VOTE;
	mf_poll_add_up(&effective);
	/* The voters are told how they voted, and not whether a block spoilt it. */
	decide(state, &poll, resolution);
	decide(state, &effective, resolution);
	memset(poll.weights, 0, sizeof poll.weights);
	if (poll.secret)
		memset(poll.votes, 0, sizeof poll.votes);
	poll.ends_phase = false;
	if (poll.voters)
		PUSH(arena, resolution->counts, poll);
	resolution->ends_game |= poll.result == ENDS_GAME &&
				 (poll.chosen & (poll.decisive ? poll.decisive : ~ONLY(NOBODY)));
	return poll.answers.count ? 0 : effective.chosen & ~ONLY(NOBODY);
}

static set_t count_all(struct arena *arena, const struct mf_state *state, enum result result,
		       set_t silenced, struct resolution *resolution)
{
	set_t chosen = 0;

	for (int ballot = 0; ballot < mf_ballot_count(state); ballot++)
		if (mf_is_open(state, ballot) && mf_ballot(state, ballot)->result == result)
			chosen |= count(arena, state, ballot, silenced, resolution);
	return chosen;
}

/* A ballot's kill is a team's, with nobody to carry it out. A blocked voter has no part in it. */
static void add_ballots_kills(struct arena *arena, const struct mf_state *state,
			      struct resolution *resolution)
{
	static const struct ability kill = {"kill", .effects = ONLY(KILL), .is_shared = true};
	struct night *night = resolution->night;
	set_t chosen =
		count_all(arena, state, KILLS, night->interference[true].blocked, resolution);

	FOR_EACH_IN (seat, chosen)
		PUSH(arena, night->actions, (struct action){0, &kill, {seat}});
}

/* All of these land at once, so none of them changes another. */
static void land_together(struct night *night, set_t effects)
{
	FOR_EACH (action, night->actions)
		if (action->fate == UNRESOLVED && (action->ability->effects & effects))
			mf_land(night, action);
}

/* Each step bears only on those after it, and the killed do nothing more. */
static void resolve_in_steps(struct arena *arena, const struct mf_state *state,
			     struct resolution *resolution)
{
	struct night *night = resolution->night;

	for (int step = 0; step < STEPS; step++) {
		enum effect effect = state->setup->order[step];

		if (effect == KILL)
			add_ballots_kills(arena, state, resolution);
		land_together(night, ONLY(effect));
		FOR_EACH (action, night->actions)
			if (mf_does(action->ability, effect))
				mf_interfere(night, action);
		if (effect == KILL)
			mf_settle_kills(night);
		night->interference[false].blocked |= night->dying;
	}
}

static void resolve_the_rest(struct night *night)
{
	land_together(night, FULL_SET);
	mf_settle_visits(night);
	mf_settle_kills(night);
}

struct resolution mf_work_out(struct arena *arena, const struct mf_state *state)
{
	struct resolution resolution = {.night = mf_gather(arena, state, false)};
	struct night *night = resolution.night;

	resolution.voted_out = count_all(arena, state, ELIMINATES, 0, &resolution);
	resolution.unmasked = count_all(arena, state, REVEALS, 0, &resolution);
	count_all(arena, state, DOES_NOTHING, 0, &resolution);
	count_all(arena, state, ENDS_GAME, 0, &resolution);
	if (state->setup->is_natural) {
		mf_resolve_interference(night);
		add_ballots_kills(arena, state, &resolution);
		resolve_the_rest(night);
	} else {
		resolve_in_steps(arena, state, &resolution);
	}
	FOR_EACH (action, night->actions) {
		if (mf_works(action, BLOCK))
			resolution.blocked |= ONLY(action->target);
		if (mf_works(action, PARDON))
			resolution.pardoned |=
				resolution.voted_out &
				(action->order.target == action->actor ? FULL_SET
								       : ONLY(action->target));
	}
	resolution.voted_out &= ~state->spared & ~resolution.pardoned;
	resolution.dying =
		mf_death_toll(night, resolution.voted_out | night->dying | state->doomed);
	return resolution;
}

struct resolution mf_work_out_at_once(struct arena *arena, const struct mf_state *state)
{
	struct night *night = mf_gather(arena, state, true);

	resolve_the_rest(night);
	return (struct resolution){.night = night, .dying = mf_death_toll(night, night->dying)};
}

bool mf_majority_ends_phase(const struct mf_state *state)
{
	for (int ballot = 0; ballot < mf_ballot_count(state) && state->stage == MAIN_STAGE;
	     ballot++) {
		if (!mf_is_open(state, ballot) || !mf_ballot(state, ballot)->ends_phase)
			continue;

		struct poll poll = mf_poll(state, ballot);

		if (has_majority(&poll))
			return true;
	}
	return false;
}
