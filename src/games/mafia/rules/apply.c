/* What orders do as they are given. */
#include <string.h>

#include "games/mafia/rules/night/night.h"

static void cast_votes(struct mf_state *state, seat_t seat, const char *name, int choice)
{
	for (int ballot = 0; ballot < mf_ballot_count(state); ballot++)
		if (!name || text_equal(mf_ballot(state, ballot)->name, name))
			state->votes[ballot][seat] = choice;
}

/* The latest order for a team's ability stands, and so does a seat's latest if it has one action.
 */
static void make_room(struct mf_state *state, seat_t seat, const struct ability *ability, bool acts)
{
	FOR_EACH_IN (other, ability->is_shared ? mf_insiders(state, seat) : 0)
		state->hands[other].uses[ability->index] = (struct use){0};
	FOR_EACH_ABILITY (other, state, seat)
		if (acts && !ability->is_shared && !other->is_shared &&
		    mf_has_trait(state, seat, ONE_ACTION))
			state->hands[seat].uses[other->index] = (struct use){0};
}

static void use_abilities(struct mf_turn *turn, seat_t seat, const struct mf_order *order)
{
	struct mf_state *state = turn->state;
	struct use use = {order->choice == NOBODY ? 0 : order->choice, order->second,
			  order->text ? text_copy(turn->arena, order->text) : NULL};

	FOR_EACH_ABILITY (ability, state, seat) {
		if (!mf_can_use(state, seat, ability) ||
		    (order->name && !text_equal(ability->name, order->name)))
			continue;
		if (order->name)
			make_room(state, seat, ability, use.target || use.text);
		state->hands[seat].uses[ability->index] = use;
	}
}

/* The order that stands for a team's ability, with its sender. */
static struct mf_action team_order(const struct mf_state *state, seat_t seat,
				   const struct ability *ability)
{
	FOR_EACH_IN (other, mf_insiders(state, seat)) {
		const struct use *use = &state->hands[other].uses[ability->index];

		if (use->target)
			return (struct mf_action){other, use->target, use->second};
	}
	return (struct mf_action){0};
}

static void tell_team(struct mf_turn *turn, seat_t seat, const struct ability *ability,
		      struct mf_action before)
{
	struct mf_action now = team_order(turn->state, seat, ability);
	set_t team = mf_insiders(turn->state, seat) & mf_living(turn->state);

	if ((team & ~ONLY(seat)) &&
	    (now.seat != before.seat || now.target != before.target || now.second != before.second))
		TELL(turn, audience_of_set(team), WITH_TALK,
		     now.seat ? "mafia.event.team-order" : "mafia.event.team-order-dropped",
		     ARG_SEAT("seat", seat), NAMED(turn, "ability", ability->name),
		     ARG_SET("targets", (ONLY(now.target) | ONLY(now.second)) & ~ONLY(0)));
}

/* Tells each voter whose choice has just died. */
static void void_orders(struct mf_turn *turn)
{
	struct mf_state *state = turn->state;

	for (int ballot = 0; ballot < mf_ballot_count(state); ballot++) {
		const struct ballot *terms = mf_ballot(state, ballot);

		FOR_EACH_IN (seat, terms->answers.count ? 0 : mf_living(state))
			if (HAS(state->dead, state->votes[ballot][seat]))
				TELL(turn, AUDIENCE_OF(seat), WITH_NEXT_MAIL,
				     "mafia.event.vote-void", ARG_SEAT("seat", seat),
				     NAMED(turn, "ballot", terms->name),
				     ARG_SEAT("target", state->votes[ballot][seat]));
	}
	mf_drop_void_orders(state);
}

static void act_at_once(struct mf_turn *turn, seat_t seat)
{
	bool acts = false;

	FOR_EACH_ABILITY (ability, turn->state, seat)
		acts |= ability->moment == AT_ONCE && mf_is_using(turn->state, seat, ability);
	if (!acts)
		return;

	struct resolution resolution = mf_work_out_at_once(turn->arena, turn->state);

	FOR_EACH (action, resolution.night->actions)
		TELL(turn, AUDIENCE_OF(seat), WITH_NEXT_MAIL, "mafia.event.used",
		     ARG_SEAT("seat", seat), NAMED(turn, "ability", action->ability->name),
		     ARG_SEAT("target", action->order.target));
	mf_settle_actions(turn, &resolution, false);
	mf_bury(turn, resolution.dying, 0, "mafia.event.died");
	void_orders(turn);
}

/* Others hear what a message changed, and not each step of it. */
static void tell_vote(struct mf_turn *turn, seat_t seat, int ballot)
{
	struct poll poll = mf_poll(turn->state, ballot);
	audience_t audience = poll.is_private ? audience_of_set(poll.voters) : AUDIENCE_ALL;
	int choice = poll.votes[seat];

	if (poll.secret)
		return;
	if (choice == NO_VOTE)
		TELL(turn, audience, WITH_TALK, "mafia.event.unvoted", ARG_SEAT("seat", seat),
		     NAMED(turn, "ballot", poll.name));
	else
		TELL(turn, audience, WITH_TALK, "mafia.event.voted", ARG_SEAT("seat", seat),
		     NAMED(turn, "ballot", poll.name), ARG_NUMBER("n", poll.totals[choice]),
		     ARG_MESSAGE("choice", mf_vote_words(turn->arena, turn->state->setup->shipped,
							 &poll, seat)));
}

static void play(struct mf_turn *turn, seat_t seat, struct orders orders)
{
	struct mf_state *state = turn->state;
	struct hand before = state->hands[seat];
	struct mf_action team_orders[MAX_ABILITIES] = {0};
	int votes[MAX_BALLOTS];

	for (int ballot = 0; ballot < MAX_BALLOTS; ballot++)
		votes[ballot] = state->votes[ballot][seat];
	FOR_EACH_ABILITY (ability, state, seat)
		if (ability->is_shared)
			team_orders[ability->index] = team_order(state, seat, ability);
	FOR_EACH (order, orders) {
		if (order->verb == VOTE || order->verb == UNVOTE ||
		    (order->verb == PASS && state->stage == MAIN_STAGE))
			cast_votes(state, seat, order->name, order->choice);
		if (order->verb == USE || order->verb == PASS)
			use_abilities(turn, seat, order);
	}
	for (int ballot = 0; ballot < MAX_BALLOTS; ballot++)
		if (votes[ballot] != state->votes[ballot][seat])
			tell_vote(turn, seat, ballot);
	FOR_EACH_ABILITY (ability, state, seat) {
		const char *text = state->hands[seat].uses[ability->index].text;

		if (ability->is_shared)
			tell_team(turn, seat, ability, team_orders[ability->index]);
		if (mf_does(ability, FREE_TEXT) &&
		    !text_equal(text, before.uses[ability->index].text))
			TELL(turn, AUDIENCE_OF(seat), WITH_MASTERS_TALK,
			     text ? "mafia.event.action" : "mafia.event.action-dropped",
			     ARG_SEAT("seat", seat), mf_free_text(turn->arena, text),
			     NAMED(turn, "ability", ability->name));
	}
	act_at_once(turn, seat);
}

static void open_ballot(struct mf_turn *turn, const struct mf_order *order)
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
static void slay(struct mf_turn *turn, set_t seats)
{
	struct mf_state *state = turn->state;

	if (state->review == REVIEW_OPEN) {
		state->doomed |= seats;
		state->spared &= ~seats;
		return;
	}
	set_t toll = mf_death_toll(&(struct night){turn->arena, state}, seats);

	mf_bury(turn, seats, 0, "mafia.event.slain");
	mf_bury(turn, toll, 0, "mafia.event.died");
	void_orders(turn);
}

static void revive(struct mf_turn *turn, set_t seats)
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
	state->choosers &= ~seats;
	state->voted_out &= ~seats;
	mf_drop_void_orders(state);
}

/* Returns whether the order ended the phase. */
static bool moderate(struct mf_turn *turn, const struct mf_order *order)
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
		TELL(turn, audience_of_set(order->seats), WITH_NEXT_MAIL, "mafia.event.answer",
		     ARG_SET("seat", order->seats), mf_free_text(turn->arena, order->text));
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

enum outcome mf_apply(struct mf_turn *turn, viewer_t giver, struct orders orders)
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
	/* Last words may yet change who wins. */
	if (state->dead != dead && !(state->choosers && mf_living(state)) &&
	    mf_judge_victory(turn, state->voted_out))
		return ORDERS_ENDED_PHASE;
	if (!mf_majority_ends_phase(state))
		return ORDERS_TAKEN;
	TELL(turn, AUDIENCE_ALL, WITH_NEXT_MAIL, "mafia.event.majority");
	mf_close_phase(turn);
	return ORDERS_ENDED_PHASE;
}
