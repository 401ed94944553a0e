/* Ending a phase: its results go out, and the game ends or goes on. */
#include <string.h>

#include "games/mafia/rules/state.h"

void mf_expose(struct turn *turn, seat_t seat, enum exposure exposure)
{
	struct mf_state *state = turn->state;

	if (exposure == SHOWS_NOTHING || !state->plan->has_roles)
		return;
	if (exposure > state->shown[seat])
		state->shown[seat] = exposure;
	if (exposure == SHOWS_TEAM)
		TELL(turn, AUDIENCE_ALL, WITH_NEXT_MAIL, "mafia.event.team", ARG_SEAT("seat", seat),
		     NAMED(turn, "team", mf_team(state, seat)->name));
	else
		TELL(turn, AUDIENCE_ALL, WITH_NEXT_MAIL, "mafia.event.role", ARG_SEAT("seat", seat),
		     NAMED(turn, "role", mf_role(state, seat)->name),
		     NAMED(turn, "team", mf_team(state, seat)->name));
}

void mf_bury(struct turn *turn, set_t seats, const char *message_id)
{
	FOR_EACH_IN (seat, seats & mf_living(turn->state)) {
		turn->state->dead |= ONLY(seat);
		TELL(turn, AUDIENCE_ALL, WITH_NEXT_MAIL, message_id, ARG_SEAT("seat", seat));
		mf_expose(turn, seat, mf_role(turn->state, seat)->on_death);
	}
}

static void clear_phase(struct mf_state *state)
{
	memset(state->votes, 0, sizeof state->votes);
	FOR_EACH_SEAT (seat, state->seats) {
		memset(state->hands[seat].targets, 0, sizeof state->hands[seat].targets);
		memset(state->hands[seat].texts, 0, sizeof state->hands[seat].texts);
	}
	state->question_count = state->lots = 0;
	state->doomed = state->spared = 0;
	state->review = NO_REVIEW;
}

void mf_end_game(struct turn *turn, set_t winners)
{
	clear_phase(turn->state);
	turn->state->is_over = true;
	turn->state->phase = 0;
	turn->state->winners = winners;
}

static set_t members(const struct mf_state *state, const struct team *team)
{
	set_t seats = 0;

	FOR_EACH_SEAT (seat, state->seats)
		if (mf_team(state, seat) == team)
			seats |= ONLY(seat);
	return seats;
}

/* The living whose goal is only to stay so. They stand in nobody's way. */
static set_t survivors(const struct mf_state *state)
{
	set_t seats = 0;

	FOR_EACH_IN (seat, mf_living(state))
		if (mf_team(state, seat)->goal == SURVIVAL)
			seats |= ONLY(seat);
	return seats;
}

static bool has_won(const struct mf_state *state, const struct team *team, set_t voted_out)
{
	set_t living = mf_living(state), own = members(state, team) & living;

	switch (team->goal) {
	case ALONE:
		return own && (own | survivors(state)) == living;
	case PARITY:
		return own && 2 * mf_size(own) >= mf_size(living);
	case WITHOUT:
		return own && !(mf_holders(state, team->rivals) & living);
	case VOTED_OUT:
		return members(state, team) & voted_out;
	default:
		return false;
	}
}

bool mf_judge_victory(struct turn *turn, set_t voted_out)
{
	struct mf_state *state = turn->state;
	const struct team *teams = state->plan->teams;

	for (const struct team *team = teams; team < teams + state->plan->team_count; team++) {
		if (has_won(state, team, voted_out)) {
			state->winning_team = team->name;
			mf_end_game(turn, members(state, team) | survivors(state));
			return true;
		}
	}
	if (mf_living(state) == survivors(state))
		mf_end_game(turn, survivors(state));
	return state->is_over;
}

static void tell_finding(struct turn *turn, seat_t seat, int ability)
{
	const struct plan *plan = turn->state->plan;
	struct hand *hand = &turn->state->hands[seat];
	seat_t target = hand->targets[ability];
	const struct role *seen = &plan->roles[mf_role(turn->state, target)->seems];

	hand->findings[target] = plan->abilities[ability].learns == SHOWS_ROLE
					 ? seen->name
					 : plan->teams[seen->team].name;
	TELL(turn, AUDIENCE_OF(seat), WITH_NEXT_MAIL, "mafia.event.finding", ARG_SEAT("seat", seat),
	     ARG_SEAT("target", target), NAMED(turn, "finding", hand->findings[target]));
}

/* Only an investigator learns of having been stopped, since no finding comes. */
static void settle_abilities(struct turn *turn, const struct reckoning *reckoning)
{
	struct mf_state *state = turn->state;

	FOR_EACH_SEAT (seat, state->seats) {
		FOR_EACH_IN (ability, mf_role(state, seat)->abilities) {
			const struct ability *terms = &state->plan->abilities[ability];

			if (terms->uses && mf_is_using(state, seat, ability))
				state->hands[seat].spent[ability]++;
			if (HAS(reckoning->found[seat], ability))
				tell_finding(turn, seat, ability);
			if (HAS(reckoning->failed[seat], ability) && terms->effect == INVESTIGATE)
				TELL(turn, AUDIENCE_OF(seat), WITH_NEXT_MAIL,
				     "mafia.event.no-finding", ARG_SEAT("seat", seat));
		}
	}
}

static void announce(struct turn *turn, const struct reckoning *reckoning)
{
	struct mf_state *state = turn->state;

	FOR_EACH (poll, reckoning->counts) {
		PUSH(turn->arena, state->counted, *poll);
		PUSH(turn->arena, *turn->events,
		     (struct event){poll->is_private ? poll->voters : AUDIENCE_ALL,
				    mf_count_words(turn->arena, state->plan->shipped, poll)});
	}
	settle_abilities(turn, reckoning);
	FOR_EACH_IN (seat, reckoning->unmasked)
		mf_expose(turn, seat, SHOWS_ROLE);
	/* One sentence for every death, or it would show what kind of killer there is. */
	mf_bury(turn, reckoning->dying, "mafia.event.died");
	if (!reckoning->dying && state->plan->phases[state->phase].discreet)
		TELL(turn, AUDIENCE_ALL, WITH_NEXT_MAIL, "mafia.event.no-death");
}

static void open_next_phase(struct turn *turn, bool ends_game)
{
	struct mf_state *state = turn->state;
	bool ends_round = state->phase + 1 == state->plan->phase_count;

	if (ends_game || (ends_round && state->round >= state->plan->rounds)) {
		mf_end_game(turn, survivors(state));
		return;
	}
	clear_phase(state);
	state->phase = ends_round ? 0 : state->phase + 1;
	state->round += ends_round;
}

void mf_close_phase(struct turn *turn)
{
	struct mf_state *state = turn->state;
	bool reviewed = state->review == REVIEW_OPEN;

	if (!reviewed) {
		struct stream stream = chance_stream(turn->chance, "lots");

		state->lots = (int)stream_below(&stream, MAX_LOTS);
	}

	struct reckoning reckoning = mf_reckon(turn->arena, state);

	if (!reviewed && (state->review == REVIEW_ASKED || reckoning.awaits_moderator ||
			  state->plan->phases[state->phase].reviewed)) {
		state->review = REVIEW_OPEN;
		return;
	}
	announce(turn, &reckoning);
	if (!mf_judge_victory(turn, reckoning.voted_out))
		open_next_phase(turn, reckoning.ends_game);
}
