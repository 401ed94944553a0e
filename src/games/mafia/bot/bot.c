/* A bot acts on what its seat knows for certain, and otherwise votes with the others or at random.
 */
#include "games/mafia/orders/orders.h"

struct opinion {
	set_t friends, foes, unknown;
};

static const char *team_found(const struct mf_view *view, seat_t seat)
{
	FOR_EACH (cast_entry, view->cast)
		if (text_equal(cast_entry->role, view->findings[seat]))
			return cast_entry->team;
	FOR_EACH (power, view->powers)
		if (power->ability.learns == LEARNS_ROLE_NAME)
			return view->teams[seat];
	return view->teams[seat] ? view->teams[seat] : view->findings[seat];
}

static struct opinion opinion_of(const struct mf_view *view)
{
	struct opinion opinion = {ONLY(view->viewer)};

	FOR_EACH_IN (seat, view->living & ~ONLY(view->viewer)) {
		const char *team = team_found(view, seat);
		bool is_town = HAS(view->traits, TOWN),
		     is_verdict = text_equal(team, "town") || text_equal(team, "not town");

		if (HAS(view->lovers[view->viewer], seat) ||
		    (is_verdict && is_town == text_equal(team, "town")) ||
		    (team && text_equal(team, view->teams[view->viewer])))
			opinion.friends |= ONLY(seat);
		else if (!team)
			opinion.unknown |= ONLY(seat);
		else
			opinion.foes |= ONLY(seat);
	}
	if (view->marks[view->viewer])
		opinion.foes |= ONLY(view->marks[view->viewer]);
	return opinion;
}

/* One of the first of these sets that has anything allowed in it. */
static int pick(struct stream *bot_random, set_t allowed, set_t best, set_t next)
{
	set_t from = allowed & best ? allowed & best : allowed & next ? allowed & next : allowed;

	return mf_member(from, (int)stream_below(bot_random, mf_size(from)));
}

static int choose(const struct poll *poll, struct opinion opinion, struct stream *bot_random)
{
	set_t favoured = mf_poll_leaders(poll) & opinion.unknown;

	if (poll->answers.count)
		return pick(bot_random, poll->choices, 0, 0);
	if (!favoured || (!poll->is_private && stream_below(bot_random, 2)))
		favoured = opinion.unknown;
	return pick(bot_random, poll->choices, opinion.foes, favoured);
}

static struct mf_action aim(const struct mf_view *view, const struct power *power,
			    struct opinion opinion, struct stream *bot_random)
{
	const struct ability *ability = &power->ability;
	set_t kind = ONLY(PROTECT) | ONLY(GUARD) | ONLY(HIDE) | ONLY(PARDON) | ONLY(INVITE);
	set_t best = ability->effects & kind && !mf_does(ability, BLOCK)
			     ? (view->victims ? view->victims : opinion.friends)
		     : mf_does(ability, INVESTIGATE) ? opinion.unknown
						     : opinion.foes;
	struct mf_action action = {.target =
					   pick(bot_random, power->targets, best, opinion.unknown)};

	if (mf_target_count(ability) == 2)
		action.second =
			pick(bot_random, power->targets & ~ONLY(action.target), opinion.unknown, 0);
	return action;
}

/*
 * It leaves a team's order as it stands, and has no words for a text. Bots think all together, so
 * one that killed at once would make the orders of the others void.
 */
static bool would_use(const struct mf_view *view, const struct power *power)
{
	FOR_EACH (action, view->actions)
		if (action->seat != view->viewer && text_equal(action->name, power->ability.name))
			return false;
	return power->is_ready && power->ability.moment != AT_ONCE &&
	       !mf_takes_text(&power->ability) && power->targets &&
	       mf_size(power->targets) >= mf_target_count(&power->ability);
}

struct strings mf_bot(struct arena *arena, const struct game_view *opaque,
		      struct stream *bot_random)
{
	const struct mf_view *view = mf_view_of(opaque);
	struct opinion opinion = opinion_of(view);
	struct strings orders = {0};

	FOR_EACH (poll, view->open)
		if (mf_votes_in(view, poll))
			PUSH(arena, orders,
			     mf_vote_spelling(arena, view, poll,
					      poll->votes[view->viewer]
						      ? poll->votes[view->viewer]
						      : choose(poll, opinion, bot_random)));
	FOR_EACH (power, view->powers)
		if (would_use(view, power))
			PUSH(arena, orders,
			     mf_use_spelling(arena, view, power,
					     aim(view, power, opinion, bot_random)));
	if (!orders.count)
		PUSH(arena, orders, EMPTY_SHEET);
	return orders;
}
