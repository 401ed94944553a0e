#include "games/collective/view.h"

#include "games/collective/orders/notation.h"

static const struct order_word order_words[] = {
	{"place"}, {"move"}, {"emp"}, {"clone"}, {"multijump"}, {"grapple"}, {"transfer"}, {0},
};

static struct facts facts(struct arena *arena, const struct game_view *opaque)
{
	const struct cc_view *view = cc_view_of(opaque);

	return cc_write_facts(arena, &view->board, view->viewer);
}

static const struct game_view *read_view(struct arena *arena, const struct game_setup *setup,
					 viewer_t viewer, const struct facts *known)
{
	struct cc_view *view = NEW(arena, struct cc_view);

	view->viewer = viewer;
	return cc_read_facts(arena, setup, known, &view->board) ? NULL : (struct game_view *)view;
}

static bool check(struct arena *arena, const struct game_view *view, struct strings orders,
		  struct strings *canonical, struct refusal *refusal)
{
	struct cc_action action;

	if (!cc_check(arena, cc_view_of(view), orders, &action, refusal))
		return false;
	*canonical = (struct strings){0};
	PUSH(arena, *canonical, action.verb ? cc_spell(arena, &action) : RESIGNATION);
	return true;
}

/* An empty pool fells its seat, which for that seat is the end of the game. */
static struct phase_info phase_info(const struct game_view *view)
{
	const struct cc_board *board = &cc_view_of(view)->board;
	struct phase_info phase_info = {
		.awaited = cc_is_over(board) ? AUDIENCE_NONE : AUDIENCE_OF(board->turn),
		.timing = board->settings.timing,
		.silence_ends_game = board->settings.timing == TIMED_BY_POOL};

	FOR_EACH_SEAT (seat, board->settings.seats)
		if (board->networks[seat].fallen)
			audience_add(&phase_info.out, seat);
	return phase_info;
}

static struct strings moves(struct arena *arena, const struct game_view *view)
{
	struct cc_actions actions = cc_open_actions(arena, cc_view_of(view));
	struct strings orders = {0};

	FOR_EACH (action, actions)
		PUSH(arena, orders, cc_spell(arena, action));
	return orders;
}

const struct game_views cc_views = {
	.game_id = "collective",
	.in_turns = true,
	.order_words = order_words,
	.vocabulary = "mothership decoy sprinter climber weaver jumper mind stay",
	.telling_words = "mothership decoy transfer",
	.facts = facts,
	.read = read_view,
	.check = check,
	.phase_info = phase_info,
	.moves = moves,
	.menus = cc_menus,
	.describe = cc_describe,
	.draw = cc_draw,
	.follow_clicks = cc_follow_clicks,
	.bot = cc_bot,
};
