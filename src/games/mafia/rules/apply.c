/* What orders do as they are given. */
#include <string.h>

#include "games/mafia/rules/state.h"

static void cast_votes(struct mf_state *state, seat_t seat, const char *name, int choice)
{
	for (int ballot = 0; ballot < mf_ballot_count(state); ballot++)
		if (!name || text_equal(mf_ballot(state, ballot)->name, name))
			state->votes[ballot][seat] = choice;
}

static void use_abilities(struct turn *turn, seat_t seat, const struct order *order)
{
	struct hand *hand = &turn->state->hands[seat];

	for (int ability = 0; ability < turn->state->plan->ability_count; ability++) {
		if (order->name &&
		    !text_equal(turn->state->plan->abilities[ability].name, order->name))
			continue;
		hand->targets[ability] = order->choice == NOBODY ? 0 : order->choice;
		hand->texts[ability] = order->text ? text_copy(turn->arena, order->text) : NULL;
	}
}

/* Others hear what a message changed, and not each step of it. */
static void tell_vote(struct turn *turn, seat_t seat, int ballot)
{
	struct poll poll = mf_poll(turn->state, ballot);
	audience_t audience = poll.is_private ? poll.voters : AUDIENCE_ALL;
	int choice = poll.votes[seat];

	if (poll.secret)
		return;
	if (choice == NO_VOTE)
		TELL(turn, audience, WITH_TALK, "mafia.event.unvoted", ARG_SEAT("seat", seat),
		     NAMED(turn, "ballot", poll.name));
	else
		TELL(turn, audience, WITH_TALK, "mafia.event.voted", ARG_SEAT("seat", seat),
		     NAMED(turn, "ballot", poll.name), ARG_NUMBER("n", poll.totals[choice]),
		     ARG_MESSAGE("choice", mf_choice_words(turn->arena, turn->state->plan->shipped,
							   &poll, choice)));
}

static void play(struct turn *turn, seat_t seat, struct orders orders)
{
	struct mf_state *state = turn->state;
	struct hand before = state->hands[seat];
	int votes[MAX_BALLOTS];

	for (int ballot = 0; ballot < MAX_BALLOTS; ballot++)
		votes[ballot] = state->votes[ballot][seat];
	FOR_EACH (order, orders) {
		if (order->verb == VOTE || order->verb == UNVOTE || order->verb == PASS)
			cast_votes(state, seat, order->name, order->choice);
		if (order->verb == USE || order->verb == PASS)
			use_abilities(turn, seat, order);
	}
	for (int ballot = 0; ballot < MAX_BALLOTS; ballot++)
		if (votes[ballot] != state->votes[ballot][seat])
			tell_vote(turn, seat, ballot);
	for (int ability = 0; ability < state->plan->ability_count; ability++) {
		const char *text = state->hands[seat].texts[ability];

		if (!text_equal(text, before.texts[ability]))
			TELL(turn, AUDIENCE_OF(seat), WITH_MASTERS_TALK,
			     text ? "mafia.event.action" : "mafia.event.action-dropped",
			     ARG_SEAT("seat", seat), ARG_TEXT("text", text),
			     NAMED(turn, "ability", state->plan->abilities[ability].name));
	}
}

static void open_ballot(struct turn *turn, const struct order *order)
{
	struct arena *arena = turn->arena;
	struct ballot *ballot = mf_add_question(arena, turn->state);
	struct strings parts = mf_list(arena, order->text, '|');

	ballot->question = parts.items[0];
	ballot->answers = parts.count > 1 || order->among_players ? strings_from(parts, 1)
								  : text_words(arena, "Yes No");
	ballot->secret = order->secret;
	ballot->needs_majority = order->needs_majority;
	TELL(turn, AUDIENCE_ALL, WITH_NEXT_MAIL, "mafia.event.ballot",
	     ARG_TEXT("ballot", ballot->name), ARG_TEXT("question", ballot->question));
}

/* During a review these only change what is about to be announced. */
static void slay(struct turn *turn, set_t seats)
{
	struct mf_state *state = turn->state;

	if (state->review == REVIEW_OPEN) {
		state->doomed |= seats;
		state->spared &= ~seats;
		return;
	}
	mf_bury(turn, seats, "mafia.event.slain");
	mf_drop_void_orders(state);
}

static void revive(struct turn *turn, set_t seats)
{
	struct mf_state *state = turn->state;

	if (state->review == REVIEW_OPEN) {
		state->spared |= seats & ~state->dead;
		state->doomed &= ~seats;
	}
	FOR_EACH_IN (seat, seats & state->dead)
		TELL(turn, AUDIENCE_ALL, WITH_NEXT_MAIL, "mafia.event.revived",
		     ARG_SEAT("seat", seat));
	state->dead &= ~seats;
}

/* Returns whether the order ended the phase. */
static bool moderate(struct turn *turn, const struct order *order)
{
	struct mf_state *state = turn->state;

	switch (order->verb) {
	case SLAY:
		slay(turn, order->seats);
		break;
	case REVIVE:
		revive(turn, order->seats);
		break;
	case REVEAL:
		FOR_EACH_IN (seat, order->seats)
			mf_expose(turn, seat, SHOWS_ROLE);
		break;
	case OPEN_BALLOT:
		open_ballot(turn, order);
		break;
	case ANSWER:
		TELL(turn, order->seats, WITH_NEXT_MAIL, "mafia.event.answer",
		     ARG_SEATS("seat", order->seats),
		     ARG_TEXT("text", text_copy(turn->arena, order->text)));
		break;
	case HOLD:
		state->review = REVIEW_ASKED;
		break;
	case RELEASE:
		if (state->review == REVIEW_OPEN) {
			mf_close_phase(turn);
			return true;
		}
		state->review = NO_REVIEW;
		break;
	case NAME_WINNERS:
		TELL(turn, AUDIENCE_ALL, WITH_NEXT_MAIL, "mafia.event.judged");
		mf_end_game(turn, order->seats);
		return true;
	default:
		break;
	}
	return false;
}

enum outcome mf_apply(struct turn *turn, viewer_t giver, struct orders orders)
{
	struct mf_state *state = turn->state;
	set_t dead = state->dead;

	if (giver != VIEWER_GM)
		play(turn, giver, orders);
	else
		FOR_EACH (order, orders)
			if (moderate(turn, order))
				return ORDERS_ENDED_PHASE;
	if (state->review == REVIEW_OPEN)
		return ORDERS_TAKEN;
	if (state->dead != dead && mf_judge_victory(turn, 0))
		return ORDERS_ENDED_PHASE;
	if (!mf_majority_ends_phase(state))
		return ORDERS_TAKEN;
	TELL(turn, AUDIENCE_ALL, WITH_NEXT_MAIL, "mafia.event.majority");
	mf_close_phase(turn);
	return ORDERS_ENDED_PHASE;
}
