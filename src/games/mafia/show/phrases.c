/* Names, phases and identities as parts of sentences, and which of them a page may show. */
#include "games/mafia/view.h"
#include "i18n/format.h"

struct messages mf_name_words(struct arena *arena, const struct mf_view *view, struct strings names)
{
	struct messages words = {0};

	FOR_EACH (name, names)
		PUSH(arena, words, mf_words(arena, view->shipped, *name));
	return words;
}

const struct message *mf_phase_words(struct arena *arena, const struct mf_view *view,
				     const char *phase, int round)
{
	if (view->cycle.count == 1 && view->round == 1)
		return mf_words(arena, view->shipped, phase);
	return MESSAGE(arena, "mafia.phase", WORDS("phase", phase), ARG_NUMBER("round", round));
}

enum exposure mf_on_show(const struct mf_view *view, seat_t seat)
{
	if (!view->teams[seat])
		return SHOWS_NOTHING;
	return view->is_over || view->viewer == VIEWER_GM ? SHOWS_ROLE : view->shown[seat];
}

bool mf_is_on_show(const struct mf_view *view, const struct poll *poll)
{
	return !poll->is_private || view->is_over || view->viewer == VIEWER_GM;
}

const struct message *mf_role_words(struct arena *arena, const struct mf_view *view, seat_t seat)
{
	return view->titles[seat] ? mf_title_words(arena, view->shipped, view->titles[seat])
				  : mf_words(arena, view->shipped, view->roles[seat]);
}

const struct message *mf_channel_words(struct arena *arena, const struct mf_view *view,
				       const char *name)
{
	return mf_is_natural(view) ? mf_title_words(arena, view->shipped, name)
				   : mf_words(arena, view->shipped, name);
}

static struct messages pair_words(struct arena *arena, struct seat_pair pair)
{
	struct messages words = {0};

	if (pair.first)
		PUSH_MESSAGE(arena, words, "mafia.seats", ARG_SEAT("seats", pair.first));
	if (pair.second)
		PUSH_MESSAGE(arena, words, "mafia.seats", ARG_SEAT("seats", pair.second));
	return words;
}

static const char *outcome_id(const struct outcome_row *row)
{
	if (!row->seat)
		return "mafia.outcome.ballot";
	if (!row->targets.first)
		return "mafia.outcome.alone";
	if (!row->aims.first)
		return "mafia.outcome.death";
	if (row->aims.first != row->targets.first || row->aims.second != row->targets.second)
		return "mafia.outcome.moved";
	return row->aims.first == row->seat && !row->aims.second ? "mafia.outcome.alone"
								 : "mafia.outcome.aimed";
}

const struct message *mf_outcome_words(struct arena *arena, bool shipped,
				       const struct outcome_row *row)
{
	const char *fate = mf_id(arena, "fate", row->fate ? row->fate : "");
	const struct message *words =
		MESSAGE(arena, outcome_id(row), ARG_SET("seat", ONLY(row->seat) & ~ONLY(0)),
			ARG_MESSAGE("ability", mf_words(arena, shipped, row->name)),
			ARG_LIST("aims", pair_words(arena, row->aims)),
			ARG_LIST("targets", pair_words(arena, row->targets)),
			ARG_MESSAGE("fate", catalogue_has(fate) ? MESSAGE(arena, fate) : NULL));

	return !row->result ? words
			    : MESSAGE(arena, "mafia.outcome.found", ARG_MESSAGE("outcome", words),
				      ARG_MESSAGE("result",
						  mf_result_words(arena, shipped, row->result)));
}

const struct message *mf_identity_words(struct arena *arena, const struct mf_view *view,
					seat_t seat, enum exposure exposure)
{
	if (exposure == SHOWS_ROLE)
		return MESSAGE(arena, "mafia.identity",
			       ARG_MESSAGE("role", mf_role_words(arena, view, seat)),
			       WORDS("team", view->teams[seat]));
	return exposure == SHOWS_TEAM ? mf_words(arena, view->shipped, view->teams[seat]) : NULL;
}
