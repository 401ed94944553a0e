/* A view in sentences. describe_tables.c has its rows. */
#include "games/mafia/view.h"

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

const struct message *mf_identity_words(struct arena *arena, const struct mf_view *view,
					seat_t seat, enum exposure exposure)
{
	if (exposure == SHOWS_ROLE)
		return MESSAGE(arena, "mafia.identity", WORDS("role", view->roles[seat]),
			       WORDS("team", view->teams[seat]));
	return exposure == SHOWS_TEAM ? mf_words(arena, view->shipped, view->teams[seat]) : NULL;
}

static void add_knowledge(struct arena *arena, const struct mf_view *view, struct messages *secrets)
{
	FOR_EACH_SEAT (seat, view->seats) {
		if (seat == view->viewer || mf_on_show(view, seat) == SHOWS_ROLE)
			continue;
		if (view->roles[seat])
			PUSH(arena, *secrets,
			     MESSAGE(arena, "mafia.secret.known", ARG_SEAT("seat", seat),
				     ARG_MESSAGE("identity", mf_identity_words(arena, view, seat,
									       SHOWS_ROLE))));
		else if (view->findings[seat])
			PUSH(arena, *secrets,
			     MESSAGE(arena, "mafia.secret.finding", ARG_SEAT("seat", seat),
				     WORDS("finding", view->findings[seat])));
	}
}

static const struct message *ending(struct arena *arena, const struct mf_view *view)
{
	const char *id = view->winning_team   ? "mafia.over.team"
			 : view->winners      ? "mafia.over.winners"
			 : mf_has_roles(view) ? "mafia.over.nobody"
					      : "mafia.over.counted";

	return MESSAGE(arena, id, WORDS("team", view->winning_team),
		       ARG_SEATS("seats", view->winners));
}

/* These lines are the same for every living seat, whatever it has to do. */
static void add_heading(struct arena *arena, const struct mf_view *view, struct briefing *briefing)
{
	const struct message *phase = mf_phase_words(arena, view, view->phase, view->round);

	if (view->is_over) {
		briefing->title = MESSAGE(arena, "mafia.title.over");
		briefing->task = ending(arena, view);
	} else if (view->in_review) {
		briefing->title = MESSAGE(arena, "mafia.title.review", ARG_MESSAGE("phase", phase));
		briefing->task = MESSAGE(arena, "mafia.task.review");
		briefing->silence = MESSAGE(arena, "mafia.silence.review");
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
		PUSH(arena, *primer,
		     MESSAGE(arena, "mafia.primer.cycle",
			     ARG_LIST("phases", mf_name_words(arena, view, view->cycle))));
	PUSH(arena, *primer, MESSAGE(arena, "mafia.primer.voting"));
	FOR_EACH (word, view->order)
		for (size_t i = 0; i < COUNT_OF(steps); i++)
			if (text_equal(mf_effects[i], *word))
				PUSH(arena, order, MESSAGE(arena, steps[i]));
	if (!order.count)
		return;
	PUSH(arena, *primer, MESSAGE(arena, "mafia.primer.abilities", ARG_LIST("order", order)));
	PUSH(arena, *primer, MESSAGE(arena, "mafia.primer.death"));
}

static const struct message *power_words(struct arena *arena, const struct mf_view *view,
					 const struct power *power)
{
	static const char *const effects[] = {
		[BLOCK] = "mafia.power.block",
		[PROTECT] = "mafia.power.protect",
		[INVESTIGATE] = "mafia.power.investigate",
		[KILL] = "mafia.power.kill",
		[FREE_TEXT] = "mafia.power.free-text",
	};
	const struct message *words =
		MESSAGE(arena, effects[power->effect], WORDS("ability", power->name),
			ARG_LIST("phases", mf_name_words(arena, view, power->phases)));

	if (power->text)
		words = MESSAGE(arena, "mafia.and-then", ARG_MESSAGE("first", words),
				WORDS("second", power->text));
	if (power->uses)
		words = MESSAGE(arena, "mafia.power.left", ARG_MESSAGE("first", words),
				ARG_NUMBER("left", power->uses - power->spent));
	return words;
}

static void add_secrets(struct arena *arena, const struct mf_view *view, struct messages *secrets)
{
	static const char *const goals[] = {
		[BY_MODERATOR] = "mafia.goal.moderator", [ALONE] = "mafia.goal.alone",
		[PARITY] = "mafia.goal.parity",          [VOTED_OUT] = "mafia.goal.voted-out",
		[SURVIVAL] = "mafia.goal.survival",      [WITHOUT] = "mafia.goal.without",
	};

	if (view->roles[view->viewer]) {
		PUSH(arena, *secrets,
		     MESSAGE(arena, "mafia.secret.role", WORDS("role", view->roles[view->viewer]),
			     WORDS("team", view->teams[view->viewer])));
		if (view->role_text)
			PUSH(arena, *secrets, mf_words(arena, view->shipped, view->role_text));
		PUSH(arena, *secrets,
		     MESSAGE(arena, goals[view->goal],
			     ARG_LIST("rivals", mf_name_words(arena, view, view->rivals))));
	}
	add_knowledge(arena, view, secrets);
	FOR_EACH (power, view->powers)
		PUSH(arena, *secrets, power_words(arena, view, power));
	FOR_EACH (circle, view->circles)
		PUSH(arena, *secrets,
		     MESSAGE(arena,
			     !viewer_is_seat(view->viewer) ? "mafia.secret.circle"
			     : view->circles.count > 1     ? "mafia.secret.named-channel"
							   : "mafia.secret.channel",
			     WORDS("channel", circle->name), ARG_SEATS("seats", circle->members)));
	if (view->review_asked)
		PUSH(arena, *secrets, MESSAGE(arena, "mafia.secret.held"));
}

struct briefing mf_describe(struct arena *arena, const struct mf_view *view, enum depth depth)
{
	struct briefing briefing = {0};

	add_heading(arena, view, &briefing);
	add_primer(arena, view, &briefing.primer);
	if (!view->is_over)
		add_secrets(arena, view, &briefing.secrets);
	mf_describe_tables(arena, view, depth, &briefing);
	return briefing;
}
