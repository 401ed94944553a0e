/* A view in rows: the ballots, the players, and the votes of the past. */
#include "games/kit/briefing.h"
#include "games/mafia/view.h"

#define RECENT_COUNTS 3

#define ROW(section, label, value) PUSH(arena, (section).rows, (struct row){label, value})

static const struct message *seat_words(struct arena *arena, set_t seats)
{
	return MESSAGE(arena, "mafia.seats", ARG_SET("seats", seats));
}

static void add_totals(struct arena *arena, const struct mf_view *view, const struct poll *poll,
		       struct section *section)
{
	int ranking[SET_SIZE], count = mf_poll_ranking(poll, ranking);

	for (int i = 0; i < count; i++) {
		set_t backers = mf_poll_backers(poll, ranking[i]);

		ROW(*section, mf_choice_words(arena, view->shipped, poll, ranking[i]),
		    MESSAGE(arena, backers ? "mafia.row.backers" : "mafia.row.votes",
			    ARG_NUMBER("n", poll->totals[ranking[i]]), ARG_SET("seats", backers)));
	}
}

static const char *const ties[] = {
	[TIE_NOBODY] = "mafia.terms.tie-nobody",
	[TIE_RANDOM] = "mafia.terms.tie-random",
	[TIE_ALL] = "mafia.terms.tie-all",
	[TIE_MODERATOR] = "mafia.terms.tie-moderator",
};

static void add_tie(struct arena *arena, const struct mf_view *view, const struct poll *poll,
		    struct section *section)
{
	set_t leaders = mf_poll_leaders(poll);
	const char *rule = ties[poll->needs_majority ? TIE_NOBODY : poll->tie];

	section->is_urgent = mf_size(leaders) > 1;
	if (section->is_urgent)
		ROW(*section, MESSAGE(arena, "mafia.row.tied"),
		    MESSAGE(arena, "mafia.row.tie",
			    ARG_LIST("choices",
				     mf_choices_words(arena, view->shipped, poll, leaders)),
			    ARG_MESSAGE("rule", MESSAGE(arena, rule))));
}

static const struct message *terms_of(struct arena *arena, const struct mf_view *view,
				      const struct poll *poll)
{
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
		poll->decisive ? "mafia.terms.ends-game-if" : results[poll->result],
		knows_weights && (poll->needs_majority || poll->ends_phase)
			? "mafia.terms.threshold"
			: NULL,
	};
	const struct message *terms = NULL;

	for (size_t i = 0; i < COUNT_OF(ids); i++) {
		if (!ids[i])
			continue;

		const struct message *next =
			MESSAGE(arena, ids[i], ARG_NUMBER("n", mf_poll_majority(poll)),
				ARG_LIST("answers", mf_choices_words(arena, view->shipped, poll,
								     poll->decisive)));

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
	set_t known = !poll->secret || view->viewer == VIEWER_GM ? poll->voters : 0;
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
			PUSH_MESSAGE(arena, weights, "mafia.weight", ARG_SEAT("seat", seat),
				     ARG_NUMBER("weight", poll->weights[seat]));
	}
	if (undecided && undecided != known)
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

/* A row for each role, or else for each variant. */
static struct section cast(struct arena *arena, const struct mf_view *view)
{
	struct section section = {MESSAGE(arena, "mafia.section.cast")};
	struct messages roles = {0};

	FOR_EACH (entry, view->cast) {
		const struct message *identity =
			MESSAGE(arena, "mafia.identity",
				mf_is_natural(view)
					? ARG_MESSAGE("role", mf_title_words(arena, view->shipped,
									     entry->role))
					: WORDS("role", entry->role),
				WORDS("team", entry->team));

		if (!entry->variant) {
			ROW(section, identity,
			    mf_words(arena, false, text_format(arena, "%d", entry->count)));
			continue;
		}
		PUSH_MESSAGE(arena, roles, "mafia.copies", ARG_NUMBER("count", entry->count),
			     ARG_MESSAGE("role", identity));
		if (entry + 1 < view->cast.items + view->cast.count &&
		    text_equal(entry[1].variant, entry->variant))
			continue;
		section.heading = MESSAGE(arena, "mafia.section.variants");
		ROW(section, mf_words(arena, false, entry->variant),
		    MESSAGE(arena, "mafia.list", ARG_LIST("items", roles)));
		roles = (struct messages){0};
	}
	return section;
}

/* A text stays on one line here, or it could pass for further rows. */
static struct section actions(struct arena *arena, const struct mf_view *view)
{
	struct section section = {MESSAGE(arena, "mafia.section.actions")};

	FOR_EACH (action, view->actions)
		ROW(section, seat_words(arena, ONLY(action->seat)),
		    MESSAGE(arena,
			    !action->target  ? "mafia.row.action"
			    : action->text   ? "mafia.row.letter"
			    : action->second ? "mafia.row.aims"
					     : "mafia.row.aim",
			    ARG_SET("second", ONLY(action->second) & ~ONLY(0)),
			    WORDS("ability", action->name), ARG_TEXT("text", action->text),
			    ARG_SEAT("target", action->target)));
	return section;
}

static struct section pending(struct arena *arena, const struct mf_view *view)
{
	struct section section = {MESSAGE(arena, "mafia.section.pending"), .is_urgent = true};

	FOR_EACH (poll, view->pending)
		ROW(section, NULL, mf_count_words(arena, view->shipped, poll));
	FOR_EACH (outcome, view->outcomes)
		ROW(section, NULL, mf_outcome_words(arena, view->shipped, outcome));
	if (view->blocked)
		ROW(section, MESSAGE(arena, "mafia.row.blocked"), seat_words(arena, view->blocked));
	ROW(section, MESSAGE(arena, "mafia.row.dying"),
	    view->dying ? seat_words(arena, view->dying) : MESSAGE(arena, "mafia.nobody"));
	return section;
}

/* A section for each phase, oldest first. */
static struct sections reports(struct arena *arena, const struct mf_view *view, enum depth depth)
{
	struct sections sections = {0};
	const struct outcome_row *last = NULL;

	FOR_EACH (row, view->report) {
		if (depth == DEPTH_RECENT && row->round < mf_first_recent_round(view->round))
			continue;
		if (!last || row->round != last->round || !text_equal(row->phase, last->phase))
			PUSH(arena, sections,
			     (struct section){MESSAGE(
				     arena, "mafia.section.report",
				     ARG_MESSAGE("phase", mf_phase_words(arena, view, row->phase,
									 row->round)))});
		ROW(sections.items[sections.count - 1], NULL,
		    mf_outcome_words(arena, view->shipped, row));
		last = row;
	}
	return sections;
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

void mf_describe_tables(struct arena *arena, const struct mf_view *view, enum depth depth,
			struct briefing *briefing)
{
	struct sections *position = &briefing->position, tables = reports(arena, view, depth);
	struct section story = {mf_phase_words(arena, view, view->phase, view->round)};

	if (view->phase_text)
		ROW(story, NULL, mf_words(arena, view->shipped, view->phase_text));
	if (view->bars_talk)
		ROW(story, NULL, MESSAGE(arena, "mafia.talk.barred"));
	if (view->bars_whispers)
		ROW(story, NULL, MESSAGE(arena, "mafia.talk.no-whispers"));
	sections_add(arena, position, story);
	if (view->viewer == VIEWER_GM && view->in_review)
		sections_add(arena, position, pending(arena, view));
	if (view->viewer == VIEWER_GM)
		sections_add(arena, position, actions(arena, view));
	if (tables.count && !view->is_over)
		sections_add(arena, position, tables.items[--tables.count]);
	FOR_EACH (poll, view->open)
		if (mf_is_on_show(view, poll))
			sections_add(arena, position, open_ballot(arena, view, poll));
		else
			PUSH(arena, briefing->secrets,
			     as_passage(arena, open_ballot(arena, view, poll)));
	FOR_EACH (poll, view->open)
		if (poll->secret && mf_votes_in(view, poll) && poll->weights[view->viewer] != 1)
			PUSH_MESSAGE(arena, briefing->secrets, "mafia.secret.weight",
				     WORDS("ballot", poll->name),
				     ARG_NUMBER("weight", poll->weights[view->viewer]));
	sections_add(arena, position,
		     players(arena, view,
			     view->order.count ? "mafia.section.living" : "mafia.section.players",
			     view->living));
	sections_add(arena, position, players(arena, view, "mafia.section.dead", view->dead));
	if (!view->is_over)
		sections_add(arena, position, cast(arena, view));
	for (size_t i = 0; view->is_over && i < tables.count; i++)
		sections_add(arena, position, tables.items[i]);
	for (size_t i = view->counted.count;
	     i-- && (depth == DEPTH_WHOLE || briefing->past.count < RECENT_COUNTS);)
		if (mf_is_on_show(view, &view->counted.items[i]))
			sections_add(arena, &briefing->past,
				     counted_ballot(arena, view, &view->counted.items[i]));
	for (size_t i = tables.count; !view->is_over && depth == DEPTH_WHOLE && i--;)
		sections_add(arena, &briefing->past, tables.items[i]);
}

struct sections mf_vote_counts(struct arena *arena, const struct game_view *opaque)
{
	const struct mf_view *view = mf_view_of(opaque);
	struct sections counts = {0};

	FOR_EACH (poll, view->open) {
		struct section section = {
			MESSAGE(arena, "mafia.section.ballot", WORDS("ballot", poll->name))};
		set_t undecided = 0;

		if ((poll->secret || poll->is_private) && view->viewer != VIEWER_GM)
			continue;
		add_totals(arena, view, poll, &section);
		add_tie(arena, view, poll, &section);
		FOR_EACH_IN (seat, poll->voters)
			undecided |= poll->votes[seat] ? 0 : ONLY(seat);
		if (undecided)
			ROW(section, MESSAGE(arena, "mafia.row.undecided"),
			    seat_words(arena, undecided));
		sections_add(arena, &counts, section);
	}
	return counts;
}
