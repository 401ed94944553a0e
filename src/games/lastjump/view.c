#include "games/lastjump/view.h"

static const struct order_word order_words[] = {
	{"accuse", .seats = FIRST_IS_SEAT},
	{"run"},
	{"load"},
	{"shoot", true},
	{"volley"},
	{"jump", true},
	{"calibrate"},
	{"give", .seats = FIRST_IS_SEAT},
	{"train", true},
	{"defend"},
	{"analyse", true},
	{"analyze", true},
	{"guard"},
	{"ban", .seats = ALL_ARE_SEATS},
	{"lift"},
	{"repair", true},
	{"sweep", true},
	{"go"},
	{"mine"},
	{"play", .seats = FIRST_IS_SEAT},
	{"arrest", .seats = FIRST_IS_SEAT},
	{"release"},
	{"prefer"},
	{EMPTY_SHEET, true},
	{0},
};

static struct facts facts(struct arena *arena, const struct game_view *view)
{
	return lj_view_facts(arena, lj_view_of(view));
}

static const struct game_view *read_view(struct arena *arena, const struct game_setup *setup,
					 viewer_t viewer, const struct facts *known)
{
	struct lj_view *view = NEW(arena, struct lj_view);

	return lj_view_read(arena, setup, viewer, known, view) ? NULL : (struct game_view *)view;
}

static bool check(struct arena *arena, const struct game_view *view, struct strings orders,
		  struct strings *canonical, struct refusal *refusal)
{
	struct lj_sheet sheet;

	if (!lj_check(arena, lj_view_of(view), orders, &sheet, refusal))
		return false;
	*canonical = lj_sheet_spell(arena, sheet);
	return true;
}

static struct strings pending_sheet(struct arena *arena, const struct game_view *opaque)
{
	const struct lj_view *view = lj_view_of(opaque);

	if (!viewer_is_seat(view->viewer))
		return (struct strings){0};
	return lj_sheet_spell(arena, view->holdings[view->viewer].sheet);
}

static audience_t team(const struct game_view *opaque)
{
	const struct lj_view *view = lj_view_of(opaque);

	return lj_among(view->plot.cyborgs, view->viewer) ? audience_of_set(view->plot.cyborgs)
							  : AUDIENCE_NONE;
}

const struct game_views lj_views = {
	.game_id = "lastjump",
	.names_seats = true,
	.order_words = order_words,
	.vocabulary = "info war command systems bridge armory armoury navigation council "
		      "corridors corridor sickbay brig yellow green blue white y g b w "
		      "crisis openly from all politicians military engineers admiral president",
	.telling_words = "mine",
	.facts = facts,
	.read = read_view,
	.check = check,
	.sheet = pending_sheet,
	.menus = lj_menus,
	.describe = lj_describe,
	.draw = lj_draw,
	.team = team,
	.bot = lj_bot,
};
