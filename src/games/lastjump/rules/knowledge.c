/* Who knows what. A view is filled field by field, so a new field is secret until it is named here.
 */
#include "games/lastjump/rules/state.h"

#include <string.h>

static void copy_vote(const struct lj_board *board, int vote, struct lj_board *known)
{
	const struct motion *motion = &board->motions[vote];
	const struct count *count = &board->counts[vote];

	known->motions[vote] = (struct motion){
		motion->open, motion->accused, {motion->colours[0], motion->colours[1]}};
	known->counts[vote] =
		(struct count){count->held, count->passed, count->tallied, .tally = count->tally};
	memcpy(known->counts[vote].played, count->played, sizeof count->played);
}

static void copy_board(const struct lj_board *board, struct lj_board *known)
{
	*known = (struct lj_board){
		.settings = board->settings,
		.phase = board->phase,
		.winners = board->winners,
		.day = board->day,
		.population = board->population,
		.distance = board->distance,
		.prep = board->prep,
		.calibration = board->calibration,
		.boost = board->boost,
		.routes = board->routes,
		.president = board->president,
		.admiral = board->admiral,
		.defence = board->defence,
		.guard = board->guard,
		.next_guard = board->next_guard,
		.next_guard_by = board->next_guard_by,
		.bans = board->bans,
		.next_bans = board->next_bans,
		.bans_change = board->bans_change,
		.crisis = board->crisis,
	};
	memcpy(known->fighters, board->fighters, sizeof board->fighters);
	memcpy(known->at, board->at, sizeof board->at);
	memcpy(known->shown, board->shown, sizeof board->shown);
	memcpy(known->destroyed, board->destroyed, sizeof board->destroyed);
	memcpy(known->swept, board->swept, sizeof board->swept);
	for (int vote = 0; vote <= board->settings.seats; vote++)
		copy_vote(board, vote, known);
}

static void copy_timeline(struct arena *arena, struct timeline whole, bool with_mines,
			  struct timeline *known)
{
	known->items = arena_alloc(arena, whole.count * sizeof *whole.items);
	FOR_EACH (entry, whole)
		if (entry->what != MINED || with_mines)
			known->items[known->count++] = (struct entry){
				entry->day, entry->room, entry->what, entry->seats, entry->number};
}

const struct lj_view *lj_view_for(struct arena *arena, const struct lj_state *state,
				  viewer_t viewer)
{
	struct lj_view *view = NEW(arena, struct lj_view);
	const struct lj_board *board = &state->board;
	set_t crew = lj_whole_crew(board->settings.seats), own = crew & ONLY(viewer);
	bool sees_all = viewer == VIEWER_GM || board->phase == PHASE_OVER;
	bool in_the_plot = sees_all || lj_among(state->plot.cyborgs, viewer);
	bool commands = sees_all || viewer == board->admiral;

	view->viewer = viewer;
	copy_board(board, &view->board);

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
