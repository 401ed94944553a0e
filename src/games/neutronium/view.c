#include "games/neutronium/view.h"

#include "games/neutronium/show/pictures.h"

static struct facts facts(struct arena *arena, const struct game_view *view)
{
	return nt_view_facts(arena, nt_view_of(view));
}

static const struct game_view *read_view(struct arena *arena, const struct game_setup *setup,
					 viewer_t viewer, const struct facts *known)
{
	struct nt_view *view = NEW(arena, struct nt_view);

	view->viewer = viewer;
	return nt_view_read(arena, setup, known, view) ? NULL : (struct game_view *)view;
}

static bool check(struct arena *arena, const struct game_view *opaque, struct strings orders,
		  struct strings *canonical, struct refusal *refusal)
{
	const struct nt_view *view = nt_view_of(opaque);
	struct nt_sheet sheet;

	if (!nt_sheet_read(arena, &view->board, view->viewer, orders, &sheet, refusal))
		return false;
	*canonical = nt_sheet_spell(arena, sheet);
	return true;
}

static struct strings pending_sheet(struct arena *arena, const struct game_view *opaque)
{
	const struct nt_view *view = nt_view_of(opaque);

	return nt_is_playing(view) ? nt_sheet_spell(arena, view->sheets[view->viewer])
				   : (struct strings){0};
}

static struct pictures draw(struct arena *arena, const struct game_view *opaque, enum depth depth)
{
	const struct nt_view *view = nt_view_of(opaque);
	const struct nt_board *board = &view->board;
	struct pictures pictures = {0};

	PUSH(arena, pictures,
	     nt_draw_map(arena, board, &(struct overlay){&view->chronicle.last_round}));
	/* Until a universe has ended, the chart would only repeat the map's legend. */
	if (depth == DEPTH_WHOLE || board->over ||
	    nt_universes_through(&board->settings, board->universe) > 1)
		PUSH(arena, pictures, nt_draw_chart(arena, board, &view->chronicle));
	return pictures;
}

const struct game_views nt_views = {
	.game_id = "neutronium",
	.names_seats = true,
	.order_words = nt_order_words,
	.vocabulary = "then from to",
	.facts = facts,
	.read = read_view,
	.check = check,
	.sheet = pending_sheet,
	.menus = nt_menus,
	.describe = nt_describe,
	.draw = draw,
	.follow_clicks = nt_follow_clicks,
	.bot = nt_bot,
};
