/* The one spelling of each order of a player. */
#include "games/mafia/orders.h"

const char *mf_vote_opening(struct arena *arena, const struct mf_view *view, const char *verb,
			    const struct poll *poll)
{
	int ballots = 0;

	FOR_EACH (each, view->open)
		ballots += mf_votes_in(view, each);
	return ballots > 1 ? text_format(arena, "%s %s", verb, mf_fold(arena, poll->name)) : verb;
}

const char *mf_use_opening(struct arena *arena, const struct mf_view *view, const char *name)
{
	/* A shipped name is shown translated, and could not be typed as it is shown. */
	if (view->shipped && view->powers.count == 1)
		return "use";
	return text_format(arena, "use %s", mf_fold(arena, name));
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

const char *mf_use_spelling(struct arena *arena, const struct mf_view *view, const char *name,
			    int target, const char *text)
{
	const char *opening = mf_use_opening(arena, view, name);

	return text ? text_format(arena, "%s: %s", opening, text)
		    : text_format(arena, "%s %s", opening, mf_set_text(arena, ONLY(target)));
}
