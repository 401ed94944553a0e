/* A view in rows: the ballots, the players, and the votes of the past. */
#include "games/mafia/view.h"

#define RECENT_COUNTS 3

#define ROW(section, label, value) PUSH(arena, (section).rows, (struct row){label, value})

static const struct message *seat_words(struct arena *arena, set_t seats)
{
	return MESSAGE(arena, "mafia.seats", ARG_SEATS("seats", seats));
}

static void add_totals(struct arena *arena, const struct mf_view *view, const struct poll *poll,
		       struct section *section)
{
	int ranking[SET_SIZE], count = mf_poll_ranking(poll, ranking);

	for (int i = 0; i < count; i++) {
		set_t backers = mf_poll_backers(poll, ranking[i]);

		ROW(*section, mf_choice_words(arena, view->shipped, poll, ranking[i]),
		    MESSAGE(arena, backers ? "mafia.row.backers" : "mafia.row.votes",
			    ARG_NUMBER("n", poll->totals[ranking[i]]),
			    ARG_SEATS("seats", backers)));
	}
}

static const struct message *terms_of(struct arena *arena, const struct mf_view *view,
				      const struct poll *poll)
{
	static const char *const ties[] = {
		[TIE_NOBODY] = "mafia.terms.tie-nobody",
		[TIE_RANDOM] = "mafia.terms.tie-random",
		[TIE_ALL] = "mafia.terms.tie-all",
		[TIE_MODERATOR] = "mafia.terms.tie-moderator",
	};
	static const char *const results[] = {
		[ELIMINATES] = "mafia.terms.eliminates",
		[KILLS] = "mafia.terms.kills",
		[REVEALS] = "mafia.terms.reveals",
		[ENDS_GAME] = "mafia.terms.ends-game",
	};
	bool knows_weights = !poll->secret || view->viewer == VIEWER_GM;
	const char *ids[] = {
		poll->is_private ? "mafia.terms.private" : NULL,
		poll->secret ? "mafia.terms.secret" : "mafia.terms.open",
		poll->needs_majority ? "mafia.terms.majority" : "mafia.terms.plurality",
		poll->needs_majority ? NULL : ties[poll->tie],
		poll->ends_phase ? "mafia.terms.ends-phase" : NULL,
		results[poll->result],
		knows_weights && (poll->needs_majority || poll->ends_phase)
			? "mafia.terms.threshold"
			: NULL,
	};
	const struct message *terms = NULL;

	for (size_t i = 0; i < COUNT_OF(ids); i++) {
		if (!ids[i])
			continue;

		const struct message *next =
			MESSAGE(arena, ids[i], ARG_NUMBER("n", mf_poll_majority(poll)));

		terms = !terms ? next
			       : MESSAGE(arena, "mafia.and-then", ARG_MESSAGE("first", terms),
					 ARG_MESSAGE("second", next));
	}
	return terms;
}

static struct section open_ballot(struct arena *arena, const struct mf_view *view,
				  const struct poll *poll)
{
	struct section section = {
		MESSAGE(arena, "mafia.section.ballot", WORDS("ballot", poll->name))};
	set_t known = !poll->secret || view->viewer == VIEWER_GM
			      ? poll->voters
			      : poll->voters & ONLY(view->viewer);
	struct messages weights = {0};
	set_t undecided = 0;

	if (poll->question)
		ROW(section, NULL, mf_words(arena, view->shipped, poll->question));
	if (poll->answers.count)
		ROW(section, MESSAGE(arena, "mafia.row.answers"),
		    MESSAGE(arena, "mafia.list",
			    ARG_LIST("items",
				     mf_choices_words(arena, view->shipped, poll, poll->choices))));
	ROW(section, NULL, terms_of(arena, view, poll));
	add_totals(arena, view, poll, &section);
	FOR_EACH_IN (seat, known) {
		undecided |= poll->votes[seat] ? 0 : ONLY(seat);
		if (poll->weights[seat] != 1)
			PUSH(arena, weights,
			     MESSAGE(arena, "mafia.weight", ARG_SEAT("seat", seat),
				     ARG_NUMBER("weight", poll->weights[seat])));
	}
	if (undecided && known == poll->voters && undecided != known)
		ROW(section, MESSAGE(arena, "mafia.row.undecided"), seat_words(arena, undecided));
	if (weights.count)
		ROW(section, MESSAGE(arena, "mafia.row.weights"),
		    MESSAGE(arena, "mafia.list", ARG_LIST("items", weights)));
	return section;
}

static struct section counted_ballot(struct arena *arena, const struct mf_view *view,
				     const struct poll *poll)
{
	struct section section = {MESSAGE(
		arena, "mafia.section.count", WORDS("ballot", poll->name),
		ARG_MESSAGE("phase", mf_phase_words(arena, view, poll->phase, poll->round)))};
	struct messages chosen = mf_choices_words(arena, view->shipped, poll, poll->chosen);

	if (poll->question)
		ROW(section, NULL, mf_words(arena, view->shipped, poll->question));
	add_totals(arena, view, poll, &section);

	ROW(section, MESSAGE(arena, "mafia.row.outcome"),
	    MESSAGE(arena, chosen.count ? "mafia.list" : "mafia.row.no-decision",
		    ARG_LIST("items", chosen)));
	return section;
}

static struct section players(struct arena *arena, const struct mf_view *view, const char *heading,
			      set_t seats)
{
	struct section section = {MESSAGE(arena, heading, ARG_NUMBER("count", mf_size(seats)))};
	set_t unknown = 0;

	FOR_EACH_IN (seat, seats) {
		const struct message *identity =
			mf_identity_words(arena, view, seat, mf_on_show(view, seat));

		if (identity)
			ROW(section, seat_words(arena, ONLY(seat)), identity);
		else
			unknown |= ONLY(seat);
	}
	if (unknown)
		ROW(section, NULL, seat_words(arena, unknown));
	return section;
}

static struct section cast(struct arena *arena, const struct mf_view *view)
{
	struct section section = {MESSAGE(arena, "mafia.section.cast")};

	FOR_EACH (billing, view->cast)
		ROW(section,
		    MESSAGE(arena, "mafia.identity", WORDS("role", billing->role),
			    WORDS("team", billing->team)),
		    mf_words(arena, false, mf_number_text(arena, billing->count)));
	return section;
}

static struct section actions(struct arena *arena, const struct mf_view *view)
{
	struct section section = {MESSAGE(arena, "mafia.section.actions")};

	FOR_EACH (action, view->actions)
		ROW(section, seat_words(arena, ONLY(action->seat)),
		    MESSAGE(arena, action->text ? "mafia.row.action" : "mafia.row.aim",
			    WORDS("ability", action->name), ARG_TEXT("text", action->text),
			    ARG_SEAT("target", action->target)));
	return section;
}

static struct section pending(struct arena *arena, const struct mf_view *view)
{
	struct section section = {MESSAGE(arena, "mafia.section.pending")};

	FOR_EACH (poll, view->pending)
		ROW(section, NULL, mf_count_words(arena, view->shipped, poll));
	if (view->blocked)
		ROW(section, MESSAGE(arena, "mafia.row.blocked"), seat_words(arena, view->blocked));
	ROW(section, MESSAGE(arena, "mafia.row.dying"),
	    view->dying ? seat_words(arena, view->dying) : MESSAGE(arena, "mafia.nobody"));
	return section;
}

/* The same rows as lines of one passage, for among the secrets. */
static const struct message *as_passage(struct arena *arena, struct section section)
{
	const struct message *passage = section.heading;

	FOR_EACH (row, section.rows)
		passage = MESSAGE(arena, row->label ? "mafia.and-row" : "mafia.and-line",
				  ARG_MESSAGE("first", passage), ARG_MESSAGE("label", row->label),
				  ARG_MESSAGE("value", row->value));
	return passage;
}

static void add_section(struct arena *arena, struct sections *sections, struct section section)
{
	if (section.rows.count)
		PUSH(arena, *sections, section);
}

void mf_describe_tables(struct arena *arena, const struct mf_view *view, enum depth depth,
			struct briefing *briefing)
{
	struct sections *position = &briefing->position;
	struct section story = {mf_phase_words(arena, view, view->phase, view->round)};

	if (view->phase_text)
		ROW(story, NULL, mf_words(arena, view->shipped, view->phase_text));
	add_section(arena, position, story);
	if (view->viewer == VIEWER_GM && view->in_review)
		add_section(arena, position, pending(arena, view));
	if (view->viewer == VIEWER_GM)
		add_section(arena, position, actions(arena, view));
	FOR_EACH (poll, view->open)
		if (mf_is_on_show(view, poll))
			add_section(arena, position, open_ballot(arena, view, poll));
		else
			PUSH(arena, briefing->secrets,
			     as_passage(arena, open_ballot(arena, view, poll)));
	add_section(arena, position,
		    players(arena, view,
			    view->order.count ? "mafia.section.living" : "mafia.section.players",
			    view->living));
	add_section(arena, position, players(arena, view, "mafia.section.dead", view->dead));
	if (!view->is_over)
		add_section(arena, position, cast(arena, view));
	for (size_t i = view->counted.count;
	     i-- && (depth == DEPTH_WHOLE || briefing->past.count < RECENT_COUNTS);)
		if (mf_is_on_show(view, &view->counted.items[i]))
			add_section(arena, &briefing->past,
				    counted_ballot(arena, view, &view->counted.items[i]));
}
