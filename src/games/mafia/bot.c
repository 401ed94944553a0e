/* A bot acts on what its seat knows for certain, and otherwise follows the crowd or its whim. */
#include "games/mafia/orders.h"

struct opinion {
	set_t friends, foes, unknown;
};

static const char *team_found(const struct mf_view *view, seat_t seat)
{
	FOR_EACH (billing, view->cast)
		if (text_equal(billing->role, view->findings[seat]))
			return billing->team;
	return view->teams[seat] ? view->teams[seat] : view->findings[seat];
}

static struct opinion opinion_of(const struct mf_view *view)
{
	struct opinion opinion = {ONLY(view->viewer)};

	FOR_EACH_IN (seat, view->living & ~ONLY(view->viewer)) {
		const char *team = team_found(view, seat);

		if (!team)
			opinion.unknown |= ONLY(seat);
		else if (text_equal(team, view->teams[view->viewer]))
			opinion.friends |= ONLY(seat);
		else
			opinion.foes |= ONLY(seat);
	}
	return opinion;
}

/* One of the first of these sets that has anything allowed in it. */
static int pick(struct stream *whim, set_t allowed, set_t best, set_t next)
{
	set_t from = allowed & best ? allowed & best : allowed & next ? allowed & next : allowed;

	return mf_member(from, (int)stream_below(whim, mf_size(from)));
}

static int choose(const struct poll *poll, struct opinion opinion, struct stream *whim)
{
	set_t favoured = mf_poll_leaders(poll) & opinion.unknown;

	if (poll->answers.count)
		return pick(whim, poll->choices, 0, 0);
	if (!favoured || (!poll->is_private && stream_below(whim, 2)))
		favoured = opinion.unknown;
	return pick(whim, poll->choices, opinion.foes, favoured);
}

static int aim(const struct power *power, struct opinion opinion, struct stream *whim)
{
	set_t best = power->effect == PROTECT       ? opinion.friends
		     : power->effect == INVESTIGATE ? opinion.unknown
						    : opinion.foes;

	return pick(whim, power->targets, best, opinion.unknown);
}

struct strings mf_bot(struct arena *arena, const struct mf_view *view, struct stream *whim)
{
	struct opinion opinion = opinion_of(view);
	struct strings orders = {0};

	FOR_EACH (poll, view->open)
		if (mf_votes_in(view, poll))
			PUSH(arena, orders,
			     mf_vote_spelling(arena, view, poll,
					      poll->votes[view->viewer]
						      ? poll->votes[view->viewer]
						      : choose(poll, opinion, whim)));
	FOR_EACH (power, view->powers)
		if (power->is_ready && power->targets)
			PUSH(arena, orders,
			     mf_use_spelling(arena, view, power->name, aim(power, opinion, whim),
					     NULL));
	if (!orders.count)
		PUSH(arena, orders, EMPTY_SHEET);
	return orders;
}
