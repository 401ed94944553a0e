/* Ending a phase: its results go out, and the game ends or goes on. */
#include "games/mafia/rules/state.h"

static void announce(struct mf_turn *turn, const struct resolution *resolution)
{
	struct mf_state *state = turn->state;

	FOR_EACH (poll, resolution->counts) {
		PUSH(turn->arena, state->counted, *poll);
		PUSH(turn->arena, *turn->events,
		     (struct event){poll->is_private ? audience_of_set(poll->voters) : AUDIENCE_ALL,
				    mf_count_words(turn->arena, state->setup->shipped, poll)});
	}
	mf_settle_actions(turn, resolution, state->stage != LAST_WORDS);
	FOR_EACH_IN (seat, resolution->pardoned)
		TELL(turn, AUDIENCE_ALL, WITH_NEXT_MAIL, "mafia.event.pardoned",
		     ARG_SEAT("seat", seat));
	if (state->stage == LAST_WORDS)
		state->choosers = 0;
	FOR_EACH_IN (seat, resolution->unmasked)
		mf_expose(turn, seat, SHOWS_ROLE);
	/* One sentence for every death, or it would show what kind of killer there is. */
	mf_bury(turn, resolution->dying, resolution->voted_out, "mafia.event.died");
	if (!resolution->dying && state->setup->phases[state->phase].discreet &&
	    state->stage != LAST_WORDS)
		TELL(turn, AUDIENCE_ALL, WITH_NEXT_MAIL, "mafia.event.no-death");
}

static void open_next_phase(struct mf_turn *turn, bool ends_game)
{
	struct mf_state *state = turn->state;
	int next = (state->phase + 1) % state->setup->phase_count;
	bool ends_round = next == state->setup->first_phase;

	if (ends_game || (ends_round && state->round >= state->setup->rounds)) {
		mf_end_game(turn, mf_survivors(state));
		return;
	}
	mf_clear_phase(state);
	state->choosers = state->voted_out = 0;
	state->phase = next;
	state->round += ends_round;
	mf_drop_old_rounds(state);
}

static bool acts_before_dawn(const struct mf_state *state,
			     const struct ability *const abilities[MAX_ABILITIES], bool *has_heir)
{
	bool acts = false;

	for (int index = 0; index < MAX_ABILITIES; index++) {
		const struct ability *ability = abilities[index];

		acts |= ability && ability->moment == BEFORE_DAWN &&
			HAS(ability->phases, state->phase) && mf_fits_round(ability, state->round);
		*has_heir |= ability && mf_does(ability, INHERIT);
	}
	return acts;
}

/* Dawn comes unless everyone can tell that nobody is left to act in it. */
static bool has_dawn(const struct mf_state *state)
{
	const struct mf_setup *setup = state->setup;
	bool has_heir = false;
	set_t roles = 0;

	for (int role = 0; role < setup->role_count; role++)
		if (acts_before_dawn(state, setup->roles[role].abilities, &has_heir) ||
		    acts_before_dawn(state, setup->teams[setup->roles[role].team].abilities,
				     &has_heir))
			roles |= ONLY(role);
	FOR_EACH_IN (seat, mf_holders(state, roles))
		if (!HAS(state->dead, seat) || state->shown[seat] != SHOWS_ROLE)
			return true;
	return roles && (has_heir || setup->variants.count > 1);
}

void mf_close_phase(struct mf_turn *turn)
{
	struct mf_state *state = turn->state;
	bool reviewed = state->review == REVIEW_OPEN;

	if (!reviewed && state->stage == MAIN_STAGE && has_dawn(state)) {
		state->stage = DAWN;
		return;
	}
	if (!reviewed) {
		struct stream stream = chance_stream(turn->chance, "lots");

		state->lots = (int)stream_below(&stream, MAX_LOTS);
	}

	struct resolution resolution = mf_work_out(turn->arena, state);

	if (!reviewed &&
	    (state->review == REVIEW_ASKED || resolution.awaits_moderator ||
	     (state->setup->phases[state->phase].reviewed && state->stage != LAST_WORDS))) {
		state->review = REVIEW_OPEN;
		return;
	}
	announce(turn, &resolution);
	if (state->choosers && mf_living(state) && !resolution.ends_game) {
		mf_clear_phase(state);
		state->stage = LAST_WORDS;
		state->voted_out |= resolution.voted_out;
		return;
	}
	if (!mf_judge_victory(turn, state->voted_out | resolution.voted_out))
		open_next_phase(turn, resolution.ends_game);
}
