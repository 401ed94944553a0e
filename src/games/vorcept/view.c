#include "games/vorcept/view.h"

static const struct order_word vorcept_words[] = {
	{"host"},  {"drone"},  {"scout"},   {"vector"}, {"block"},
	{"offer"}, {"accept"}, {"decline"}, {0},
};

static const struct order_word pit_words[] = {
	{"lumena"}, {"imp"},   {"gargoyle"}, {"balor"},   {"lava"}, {"pull"},
	{"push"},   {"offer"}, {"accept"},   {"decline"}, {0},
};

static struct facts write_view(struct arena *arena, const struct game_view *view)
{
	return vc_write_duel(arena, &vc_view_of(view)->duel);
}

static const struct game_view *read_view(struct arena *arena, const struct game_setup *setup,
					 viewer_t viewer, const struct facts *facts)
{
	struct vc_view *view = NEW(arena, struct vc_view);

	view->viewer = viewer;
	return vc_read_duel(arena, setup, facts, &view->duel) ? NULL : (struct game_view *)view;
}

static bool check(struct arena *arena, const struct game_view *opaque, struct strings orders,
		  struct strings *canonical, struct refusal *refusal)
{
	const struct vc_view *view = vc_view_of(opaque);
	struct verdict verdict;

	if (!vc_judge(arena, &view->duel, view->viewer, orders, &verdict, refusal))
		return false;
	*canonical = verdict.canonical;
	return true;
}

static struct phase_info phase_info(const struct game_view *view)
{
	seat_t turn = vc_view_of(view)->duel.position.turn;

	return (struct phase_info){turn ? AUDIENCE_OF(turn) : AUDIENCE_NONE, .timing = TIMED_AS_SET,
				   .silence_ends_game = true};
}

static struct strings moves(struct arena *arena, const struct game_view *opaque)
{
	const struct vc_view *view = vc_view_of(opaque);
	struct strings orders = {0};

	if (!vc_is_in_turn(view))
		return orders;

	struct vc_actions actions = vc_actions(arena, &view->duel.position);

	FOR_EACH (action, actions)
		PUSH(arena, orders, vc_action_text(arena, *action));
	return orders;
}

#define VIEWS(id, words, other_words)                                                              \
	{                                                                                          \
		.game_id = (id), .in_turns = true, .is_bare_order = vc_is_bare_order,              \
		.order_words = (words), .vocabulary = (other_words), .facts = write_view,          \
		.read = read_view, .check = check, .phase_info = phase_info, .moves = moves,       \
		.menus = vc_menus, .describe = vc_describe, .draw = vc_draw,                       \
		.follow_clicks = vc_follow_clicks, .bot = vc_bot,                                  \
	}

const struct game_views vc_vorcept_views = VIEWS("vorcept", vorcept_words, "draw");
const struct game_views vc_pit_views = VIEWS("pit", pit_words, "draw carry");
