/* Who knows what. Every secret that reaches a view is copied here. */
#include "games/lastjump/rules/state.h"

static void copy_timeline(struct arena *arena, struct timeline whole, bool with_mines,
			  struct timeline *known)
{
	known->items = arena_alloc(arena, whole.count * sizeof *whole.items);
	FOR_EACH (entry, whole)
		if (entry->what != MINED || with_mines)
			known->items[known->count++] = *entry;
}

const struct lj_view *lj_view_for(struct arena *arena, const struct lj_state *state,
				  viewer_t viewer)
{
	struct lj_view *view = NEW(arena, struct lj_view);
	const struct board *board = &state->board;
	audience_t crew = lj_whole_crew(board->settings.seats), own = crew & AUDIENCE_OF(viewer);
	bool sees_all = viewer == VIEWER_GM || board->phase == PHASE_OVER;
	bool in_the_plot = sees_all || lj_among(state->plot.cyborgs, viewer);
	bool commands = sees_all || viewer == board->admiral;

	view->viewer = viewer;
	view->board = *board;

	view->known_holdings = sees_all ? crew : own;
	FOR_EACH_SEAT (seat, board->settings.seats) {
		if (lj_among(view->known_holdings, seat)) {
			view->holdings[seat] = state->holdings[seat];
			view->holdings[seat].sheet =
				lj_sheet_copy(arena, state->holdings[seat].sheet);
		}
	}

	view->known_loyalties = in_the_plot ? crew : own;
	if (in_the_plot)
		view->plot = state->plot;
	copy_timeline(arena, state->timeline, in_the_plot, &view->timeline);

	for (int i = 0; i < board->routes; i++)
		if (commands || viewer == state->routes[i].loader)
			view->routes[i] = state->routes[i];
	if (commands)
		view->prefer = state->prefer;

	view->knows_deck = sees_all;
	if (sees_all)
		view->deck = state->deck;
	return view;
}
