/* A view in sentences. describe_tables.c has its rows. */
#include "games/kit/briefing.h"
#include "games/mafia/view.h"

static void add_knowledge(struct arena *arena, const struct mf_view *view, struct messages *secrets)
{
	FOR_EACH_SEAT (seat, view->seats) {
		if (seat == view->viewer || mf_on_show(view, seat) == SHOWS_ROLE)
			continue;
		if (view->roles[seat] || (view->teams[seat] && !view->shown[seat]))
			PUSH_MESSAGE(
				arena, *secrets, "mafia.secret.known", ARG_SEAT("seat", seat),
				ARG_MESSAGE("identity",
					    mf_identity_words(arena, view, seat,
							      view->roles[seat] ? SHOWS_ROLE
										: SHOWS_TEAM)));
		else if (view->findings[seat])
			PUSH_MESSAGE(arena, *secrets, "mafia.secret.finding",
				     ARG_SEAT("seat", seat),
				     mf_is_natural(view)
					     ? ARG_MESSAGE("finding",
							   mf_result_words(arena, view->shipped,
									   view->findings[seat]))
					     : WORDS("finding", view->findings[seat]));
	}
}

static const struct message *ending(struct arena *arena, const struct mf_view *view)
{
	const char *id = view->winning_team   ? "mafia.over.team"
			 : view->winners      ? "mafia.over.winners"
			 : mf_has_roles(view) ? "mafia.over.nobody"
					      : "mafia.over.counted";

	return MESSAGE(arena, id, WORDS("team", view->winning_team),
		       ARG_SET("seats", view->winners));
}

/* These lines are the same for every living seat, whatever it has to do. */
static void add_heading(struct arena *arena, const struct mf_view *view, struct briefing *briefing)
{
	const struct message *phase = mf_phase_words(arena, view, view->phase, view->round);

	if (view->stage == DAWN)
		phase = MESSAGE(arena, "mafia.title.dawn", ARG_MESSAGE("phase", phase));
	if (view->is_over) {
		briefing->title = MESSAGE(arena, "mafia.title.over");
		briefing->task = ending(arena, view);
	} else if (view->in_review) {
		briefing->title = MESSAGE(arena, "mafia.title.review", ARG_MESSAGE("phase", phase));
		briefing->task = MESSAGE(arena, "mafia.task.review");
		briefing->silence = MESSAGE(arena, "mafia.silence.review");
	} else if (view->stage == LAST_WORDS) {
		briefing->title =
			MESSAGE(arena, "mafia.title.last-words", ARG_MESSAGE("phase", phase));
		briefing->task =
			MESSAGE(arena, "mafia.task.last-words", ARG_SET("seats", view->choosers));
		briefing->silence =
			MESSAGE(arena, HAS(view->choosers, view->viewer) ? "mafia.silence"
									 : "mafia.silence.review");
	} else if (!viewer_is_seat(view->viewer)) {
		briefing->title = phase;
		briefing->task = MESSAGE(arena, "mafia.task.watched");
		briefing->silence = MESSAGE(arena, "mafia.silence.watched");
	} else if (HAS(view->dead, view->viewer)) {
		briefing->title = phase;
		briefing->task = MESSAGE(arena, "mafia.task.dead");
		briefing->silence = MESSAGE(arena, "mafia.silence.review");
	} else {
		briefing->title = phase;
		briefing->task =
			MESSAGE(arena, view->discreet ? "mafia.task.discreet" : "mafia.task.open");
		briefing->silence = MESSAGE(arena, "mafia.silence");
	}
}

static void add_primer(struct arena *arena, const struct mf_view *view, struct messages *primer)
{
	static const char *const steps[] = {
		[BLOCK] = "mafia.step.block",
		[PROTECT] = "mafia.step.protect",
		[INVESTIGATE] = "mafia.step.investigate",
		[KILL] = "mafia.step.kill",
	};
	struct messages order = {0};

	if (view->title || view->text)
		PUSH(arena, *primer,
		     view->title && view->text
			     ? MESSAGE(arena, "mafia.primer.story", WORDS("title", view->title),
				       WORDS("text", view->text))
			     : mf_words(arena, view->shipped,
					view->text ? view->text : view->title));
	if (view->cycle.count > 1)
		PUSH_MESSAGE(arena, *primer, "mafia.primer.cycle",
			     ARG_LIST("phases", mf_name_words(arena, view, view->cycle)));
	PUSH_MESSAGE(arena, *primer, "mafia.primer.voting");
	FOR_EACH (word, view->order)
		for (size_t i = 0; i < COUNT_OF(steps); i++)
			if (text_equal(mf_effects[i], *word))
				PUSH_MESSAGE(arena, order, steps[i]);
	if (!view->order.count)
		return;
	PUSH_MESSAGE(arena, *primer,
		     order.count ? "mafia.primer.abilities" : "mafia.primer.natural",
		     ARG_LIST("order", order));
	PUSH_MESSAGE(arena, *primer, "mafia.primer.death");
}

static void add_secrets(struct arena *arena, const struct mf_view *view, struct messages *secrets)
{
	if (viewer_is_seat(view->viewer) && view->roles[view->viewer])
		mf_describe_role(arena, view, secrets);
	add_knowledge(arena, view, secrets);
	FOR_EACH (channel, view->channels)
		PUSH_MESSAGE(arena, *secrets,
			     !viewer_is_seat(view->viewer) ? "mafia.secret.circle"
			     : view->channels.count > 1    ? "mafia.secret.named-channel"
							   : "mafia.secret.channel",
			     ARG_MESSAGE("channel", mf_channel_words(arena, view, channel->name)),
			     ARG_SET("seats", channel->members));
	if (view->review_asked)
		PUSH_MESSAGE(arena, *secrets, "mafia.secret.held");
}

struct briefing mf_describe(struct arena *arena, const struct game_view *opaque, enum depth depth)
{
	const struct mf_view *view = mf_view_of(opaque);
	struct briefing briefing = {0};

	add_heading(arena, view, &briefing);
	add_primer(arena, view, &briefing.primer);
	if (!view->is_over)
		add_secrets(arena, view, &briefing.secrets);
	mf_describe_tables(arena, view, depth, &briefing);
	return briefing;
}

const struct message *mf_open_orders(struct arena *arena, const struct game_view *opaque)
{
	const struct mf_view *view = mf_view_of(opaque);
	struct polls open = {0};
	const struct message *all = NULL;

	FOR_EACH (poll, view->open)
		if (mf_votes_in(view, poll) && !poll->secret && !poll->is_private)
			PUSH(arena, open, *poll);
	FOR_EACH (poll, open) {
		int vote = poll->votes[view->viewer];
		const struct message *one =
			MESSAGE(arena, vote ? "mafia.standing.vote" : "mafia.standing.no-vote",
				ARG_MESSAGE("choice", vote ? mf_vote_words(arena, view->shipped,
									   poll, view->viewer)
							   : NULL));

		if (open.count > 1)
			one = MESSAGE(arena, "mafia.standing.in", WORDS("ballot", poll->name),
				      ARG_MESSAGE("vote", one));
		all = !all ? one
			   : MESSAGE(arena, "mafia.and-then", ARG_MESSAGE("first", all),
				     ARG_MESSAGE("second", one));
	}
	return all;
}
