/* The one spelling of each order of a player, and the words that orders share. */
#include <string.h>

#include "games/mafia/orders/orders.h"

const char *mf_after(struct arena *arena, const char *words, const char *name)
{
	const char *folded = mf_fold(arena, name), *rest = words;

	if (!text_starts(words, folded))
		return NULL;
	rest += strlen(folded);
	rest += *rest == ':';
	return *rest == ' ' ? rest + 1 : *rest ? NULL : rest;
}

int mf_target_in(const char *words)
{
	int64_t seat;

	if (text_starts(words, "for ") || text_starts(words, "on "))
		words = strchr(words, ' ') + 1;
	if (text_equal(words, "nobody") || text_equal(words, "none"))
		return NOBODY;
	return text_number(words, 1, MAX_SEATS, &seat) ? (int)seat : 0;
}

const char *mf_vote_opening(struct arena *arena, const struct mf_view *view, const char *verb,
			    const struct poll *poll)
{
	int ballots = 0;

	FOR_EACH (each, view->open)
		ballots += mf_votes_in(view, each);
	return ballots > 1 ? text_format(arena, "%s %s", verb, mf_fold(arena, poll->name)) : verb;
}

const char *mf_use_opening(struct arena *arena, const struct mf_view *view,
			   const struct power *power)
{
	const char *name = mf_fold(arena, power->ability.name);
	int own = 0;

	if (power->ability.is_shared && text_equal(name, mf_effects[KILL]))
		return name;
	FOR_EACH (each, view->powers)
		own += !each->ability.is_shared && mf_is_ordered(&each->ability);
	/* A shipped name is shown translated, and may not be typed as it is shown. */
	if (view->shipped && own == 1 && !power->ability.is_shared &&
	    (!mf_is_natural(view) || mf_target_count(&power->ability)))
		return "use";
	return text_format(arena, "use %s", name);
}

const char *mf_choice_spelling(struct arena *arena, const struct poll *poll, int choice)
{
	return poll->answers.count ? mf_fold(arena, poll->answers.items[choice - 1])
				   : mf_set_text(arena, ONLY(choice));
}

const char *mf_vote_spelling(struct arena *arena, const struct mf_view *view,
			     const struct poll *poll, int choice)
{
	return text_format(arena, "%s %s", mf_vote_opening(arena, view, "vote", poll),
			   mf_choice_spelling(arena, poll, choice));
}

const char *mf_use_spelling(struct arena *arena, const struct mf_view *view,
			    const struct power *power, struct mf_action action)
{
	struct buffer order = {arena};
	bool names_nobody = action.target == view->viewer &&
			    (!mf_target_count(&power->ability) || mf_does(&power->ability, PARDON));

	buffer_add(&order, mf_use_opening(arena, view, power));
	if (action.target && !names_nobody)
		buffer_format(&order, " %s", mf_set_text(arena, ONLY(action.target)));
	if (action.second)
		buffer_format(&order, " %d", action.second);
	if (action.text)
		buffer_format(&order, ": %s", action.text);
	return buffer_text(&order);
}
