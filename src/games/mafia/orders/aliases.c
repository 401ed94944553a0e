/* What a seat's ballots and abilities let it say in its own words, and who hears of an order. */
#include <string.h>

#include "games/mafia/orders/orders.h"

static void add(struct arena *arena, struct order_aliases *aliases, const char *name,
		const char *opening)
{
	PUSH(arena, *aliases, (struct order_alias){name, opening});
}

static void add_verbs(struct arena *arena, const struct mf_view *view, const struct power *power,
		      struct order_aliases *aliases)
{
	const struct ability *ability = &power->ability;
	const char *opening = mf_use_opening(arena, view, power);
	bool stands_alone = !mf_target_count(ability) && !mf_takes_text(ability);

	/* By day "kill" may mean a vote, and a shot cannot be taken back. */
	FOR_EACH_IN (effect, ability->effects)
		PUSH(arena, *aliases,
		     (struct order_alias){mf_effects[effect], opening, stands_alone,
					  ability->moment == AT_ONCE});
	if (!mf_is_natural(view) || mf_word_index(mf_effects, ability->name) < 0 ||
	    !mf_does(ability, mf_word_index(mf_effects, ability->name)))
		PUSH(arena, *aliases,
		     (struct order_alias){text_fold(arena, ability->name), opening, stands_alone});
}

/* The verbs go by what a ballot or an ability does, so a moderator's own roles have them too. */
struct order_aliases mf_aliases(struct arena *arena, const struct game_view *opaque)
{
	const struct mf_view *view = mf_view_of(opaque);
	struct order_aliases aliases = {0}, loose = {0};

	FOR_EACH (power, view->powers)
		if (mf_is_ordered(&power->ability))
			add_verbs(arena, view, power, &aliases);
	FOR_EACH (poll, view->open) {
		if (!mf_votes_in(view, poll) || poll->answers.count)
			continue;

		const char *opening = mf_vote_opening(arena, view, "vote", poll);

		add(arena, &aliases, mf_results[poll->result], opening);
		if (HAS(poll->choices, NOBODY))
			PUSH(arena, aliases,
			     (struct order_alias){
				     "spare", mf_vote_spelling(arena, view, poll, NOBODY), true});
		/* People say "kill" of a banishment, and "lynch" of a killing. */
		if (poll->result == ELIMINATES || poll->result == KILLS)
			PUSH(arena, loose,
			     (struct order_alias){
				     mf_results[poll->result == KILLS ? ELIMINATES : KILLS],
				     opening, .is_loose = true});
	}
	FOR_EACH (alias, loose)
		PUSH(arena, aliases, *alias);
	return aliases;
}

/* An order for a team's ability is told in the team's channel. */
static set_t team_audience(const struct mf_view *view, const struct mf_order *order)
{
	FOR_EACH (power, view->powers)
		FOR_EACH (channel, view->channels)
			if (power->ability.is_shared &&
			    text_equal(power->ability.name, order->name) &&
			    text_equal(channel->name, view->teams[view->viewer]))
				return channel->members;
	return 0;
}

audience_t mf_order_audience(struct arena *arena, const struct game_view *opaque, const char *order)
{
	const struct mf_view *view = mf_view_of(opaque);
	const char *verb = text_slice(arena, order, strcspn(order, " :"));
	set_t audience = FULL_SET;
	struct refusal refusal;
	struct orders read;
	bool is_legal = mf_check(arena, view, (struct strings){&order, 1}, &read, &refusal);

	if (!text_equal(verb, "vote") && !text_equal(verb, "unvote"))
		return audience_of_set(is_legal && read.items[0].verb == USE
					       ? team_audience(view, read.items)
					       : 0);

	/* An order that names no ballot may be meant for any. */
	const char *ballot = is_legal ? read.items[0].name : NULL;

	FOR_EACH (poll, view->open)
		if (mf_votes_in(view, poll) && (!ballot || text_equal(ballot, poll->name)))
			audience &= poll->secret ? 0 : poll->is_private ? poll->voters : FULL_SET;
	return audience == FULL_SET ? AUDIENCE_ALL : audience_of_set(audience);
}
