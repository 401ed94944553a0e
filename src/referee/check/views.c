#include "referee/check/views.h"

#include <string.h>

#include "games/lua/orders.h"
#include "referee/check/wording.h"
#include "referee/showing.h"

#define MOST_CLICKS 6
/* One inspection in so many also watches what is read. */
#define CLOSE_LOOK 4
/* So many examples of each order are typed, and then one in so many. */
#define TYPED_EXAMPLES 3
#define TYPED_LATER 20

struct look {
	struct trial *trial;
	struct arena *arena;
	const struct game_views *views;
	const struct game_view *view;
	viewer_t viewer;
	const char *lines; /* the referee's, which show the same */
};

static const struct script_view *view_of(struct trial *trial, viewer_t viewer)
{
	return state_view(trial->match.arena, trial_state(trial), viewer);
}

static const char *show_line(struct arena *arena, viewer_t viewer)
{
	return text_format(arena, "show %s", viewer_spelling(arena, viewer));
}

static void take_missed(struct results *results, void *into)
{
	TAKE_EACH (results, "parts") {
		const char *part = take_text(at_field(results, "part"), "a part");

		facts_add(results->arena, into, part,
			  take_text(at_field(results, "place"), "a place"));
		results_pop(results);
	}
}

/* Returns the id of what is wrong with reading it, or NULL. */
static const char *why_never_there(const struct script *script, const char *part, bool is_public)
{
	const char *why = "checker.read-unshown";

	FOR_EACH (showing, script->shown) {
		if (!text_equal(showing->key.items[0], part))
			continue;
		if (!is_public || showing->is_function || audience_is_public(showing->audience))
			return NULL;
		why = "checker.read-private";
	}
	return why;
}

void inspect_reads(struct trial *trial, viewer_t viewer, const char *entry)
{
	struct arena *arena = trial->match.arena;
	struct check *check = trial->check;
	const struct position *position = &trial_state(trial)->position;
	bool is_public = text_equal(entry, "describe") || text_equal(entry, "awaited");
	struct facts missed = {0};

	if (position->is_over || viewer == VIEWER_GM || tally_of(check, "failure", "slow"))
		return;
	view_call(arena, view_of(trial, viewer),
		  (struct view_call){"missed_parts", take_missed, &missed,
				     &(struct strings){&entry, 1}, &trial->random, is_public,
				     &(struct game_failure){0}});
	FOR_EACH (read, missed) {
		const char *why = why_never_there(check->script, read->key, is_public);
		const char *place = place_in_words(arena, read->value);

		if (!why || !place)
			continue;
		if (facts_find_starting(&position->facts, read->key))
			trial_report(trial, WEIGHT_FAULT,
				     text_format(arena, "%s %s", why, read->key), place,
				     MESSAGE(arena, why, ARG_TEXT("part", read->key),
					     ARG_TEXT("function", entry)),
				     text_format(arena, "facts gm\nfacts %s",
						 viewer_spelling(arena, viewer)));
		else if (!facts_get(&check->missed, read->key) &&
			 why_never_there(check->script, read->key, false))
			facts_add(check->arena, &check->missed, text_copy(check->arena, read->key),
				  text_copy(check->arena, place));
	}
}

static bool has_failed(const struct look *look, const char *doing)
{
	struct arena *arena = look->arena;
	const struct message *viewer = viewer_words(arena, look->viewer);

	if (!viewer_is_seat(look->viewer))
		viewer = MESSAGE(arena, "checker.no-seat", ARG_MESSAGE("viewer", viewer));
	return trial_has_failed(look->trial, MESSAGE(arena, doing, ARG_MESSAGE("viewer", viewer)),
				look->lines);
}

static void look_at_briefing(const struct look *look)
{
	struct briefing briefing = look->views->describe(look->arena, look->view, DEPTH_WHOLE);
	struct rows rows = briefing_rows(look->arena, &briefing);

	FOR_EACH (paragraph, briefing.primer)
		inspect_words(look->trial, *paragraph, NULL, "");
	FOR_EACH (row, rows) {
		inspect_words(look->trial, row->label, NULL, look->lines);
		/* After a label, a value starts no sentence. */
		inspect_words(look->trial,
			      row->label && row->value ? MESSAGE(look->arena, "script.as-is",
								 ARG_MESSAGE("it", row->value))
						       : row->value,
			      NULL, look->lines);
	}
}

static void look_at_pictures(const struct look *look)
{
	struct pictures pictures = view_pictures(look->arena, look->views, look->view, DEPTH_WHOLE);

	FOR_EACH (picture, pictures) {
		inspect_words(look->trial, (*picture)->title, NULL, look->lines);
		FOR_EACH (shape, (*picture)->shapes)
			inspect_words(look->trial, shape->words, NULL, look->lines);
	}
}

static void look_at_team(const struct look *look)
{
	view_talk_channels(look->arena, look->views, look->view);
}

static void look_at_sheet(const struct look *look)
{
	if (look->views->is_sheet_complete && viewer_is_seat(look->viewer))
		look->views->is_sheet_complete(look->arena, look->view);
}

static bool is_awaited(const struct look *look)
{
	return viewer_is_seat(look->viewer) &&
	       audience_has(script_view_of(look->view)->position.awaited, look->viewer);
}

static void look_at_menus(const struct look *look)
{
	struct messages labels =
		menus_labels(look->arena, look->views->menus(look->arena, look->view));

	FOR_EACH (label, labels)
		inspect_words(look->trial, *label, NULL, look->lines);
}

/* Players also send what is not legal, and that is when a script words its refusals. */
static void look_at_refusals(const struct look *look)
{
	struct arena *arena = look->arena;
	struct trial *trial = look->trial;

	if (!is_awaited(look))
		return;

	struct strings orders = legal_examples(trial, look->viewer);
	struct strings vocabulary = text_words(arena, look->views->vocabulary);

	FOR_EACH (order, orders) {
		struct strings words = text_words(arena, *order);
		const char **word = &words.items[trial_draw(trial, words.count)];
		struct verdict verdict;

		if (strchr(*order, ':') || !vocabulary.count)
			continue;
		*word = g_ascii_isdigit(**word)
				? text_format(arena, "%d", (int)trial_draw(trial, 30) - 2)
				: vocabulary.items[trial_draw(trial, vocabulary.count)];

		const char *typed = strings_join(arena, words, " ");
		const char *line = text_format(arena, "%d: %s", look->viewer, typed);

		if (!script_judge(arena, script_view_of(look->view), (struct strings){&typed, 1},
				  &verdict))
			inspect_words(trial, verdict.refusal.reason, NULL, line);
		if (trial_has_failed(trial,
				     MESSAGE(arena, "checker.in-order", ARG_TEXT("order", typed)),
				     line))
			return;
	}
}

static void look_at_clicks(const struct look *look)
{
	struct arena *arena = look->arena;
	struct strings clicks = {0};
	struct draft draft;

	if (!look->views->follow_clicks || !is_awaited(look) ||
	    tally_of(look->trial->check, "broken", "draw"))
		return;
	while (look->views->follow_clicks(arena, look->view, clicks, &draft) && draft.next.count &&
	       clicks.count < MOST_CLICKS)
		PUSH(arena, clicks,
		     draft.next.items[trial_draw(look->trial, draft.next.count)].name);

	const char *names = strings_join(arena, clicks, " ");

	if (trial_has_failed(look->trial,
			     MESSAGE(arena, "checker.in-clicks", ARG_TEXT("clicks", names),
				     ARG_MESSAGE("viewer", viewer_words(arena, look->viewer))),
			     text_format(arena, "%s %s", look->lines, names)))
		tally_add(look->trial->check, "broken", "follow_clicks");
}

static const struct aspect {
	void (*look)(const struct look *look);
	const char *doing;
	const char *entry, *other_entry; /* in host/entry.lua */
} aspects[] = {
	{look_at_briefing, "checker.in-briefing", "describe", "secrets"},
	{look_at_pictures, "checker.in-draw", "draw"},
	{look_at_team, "checker.in-team", "team", "awaited"},
	{look_at_sheet, "checker.in-complete", "complete"},
	{look_at_menus, "checker.in-menus", "menus"},
	{look_at_refusals, "checker.in-menus", "menus", "bot"},
	{look_at_clicks, "checker.in-draw", "follow_clicks"},
};

void inspect_view(struct trial *trial, viewer_t viewer)
{
	struct arena *arena = trial->match.arena;
	struct look look = {trial,
			    arena,
			    trial->check->game->views,
			    (const struct game_view *)view_of(trial, viewer),
			    viewer,
			    show_line(arena, viewer)};
	bool is_close = viewer_is_seat(viewer) && !trial_draw(trial, CLOSE_LOOK);

	for (const struct aspect *aspect = aspects; aspect < aspects + COUNT_OF(aspects);
	     aspect++) {
		if (tally_of(trial->check, "broken", aspect->entry))
			continue;
		aspect->look(&look);

		bool is_broken = has_failed(&look, aspect->doing);

		if (is_broken)
			tally_add(trial->check, "broken", aspect->entry);
		if (is_broken || is_close) {
			inspect_reads(trial, viewer, aspect->entry);
			if (aspect->other_entry)
				inspect_reads(trial, viewer, aspect->other_entry);
		}
	}
}

struct examples {
	struct check *check;
	struct facts orders; /* by usage */
};

static void take_examples(struct results *results, void *into)
{
	struct examples *examples = into;
	struct check *check = examples->check;
	bool is_first = !check->orders.count;

	TAKE_EACH (results, "orders") {
		const char *usage = take_text(at_field(results, "usage"), "a pattern");
		const char *written = take_text(at_field(results, "written"), "a pattern");

		if (is_first)
			facts_add(check->arena, &check->orders, text_copy(check->arena, usage),
				  text_copy(check->arena, written));
		if (!take_nothing(at_field(results, "example")))
			facts_add(results->arena, &examples->orders, usage,
				  take_text(results, "an order"));
		results_pop(results);
	}
}

struct strings legal_examples(struct trial *trial, seat_t seat)
{
	struct arena *arena = trial->match.arena;
	struct examples examples = {trial->check};
	struct strings orders = {0};

	if (tally_of(trial->check, "broken", "menus"))
		return orders;
	view_call(
		arena, view_of(trial, seat),
		(struct view_call){"examples", take_examples, &examples, .chance = &trial->random});
	if (trial_has_failed(trial,
			     MESSAGE(arena, "checker.in-menus",
				     ARG_MESSAGE("viewer", viewer_words(arena, seat))),
			     show_line(arena, seat))) {
		tally_add(trial->check, "broken", "menus");
		inspect_reads(trial, seat, "examples");
	}
	FOR_EACH (example, examples.orders) {
		PUSH(arena, orders, example->value);
		if (tally_add(trial->check, "legal", example->key) < TYPED_EXAMPLES ||
		    !trial_draw(trial, TYPED_LATER))
			inspect_typing(trial, seat, example->key, example->value);
	}
	return orders;
}
