/* Who knows what. A view is filled field by field, so a new field is secret until it is named here.
 */
#include "games/neutronium/rules/state.h"

static void copy_board(const struct nt_board *board, struct nt_board *known)
{
	*known = (struct nt_board){
		.settings = board->settings,
		.over = board->over,
		.winners = board->winners,
		.universe = board->universe,
		.round = board->round,
		.first = board->first,
		.variant = board->variant,
	};
	FOR_EACH_SEAT (seat, board->settings.seats) {
		const struct empire *empire = &board->empires[seat];

		known->empires[seat] = (struct empire){
			.race = empire->race,
			.home = empire->home,
			.nn = empire->nn,
			.paradox = empire->paradox,
			.tech = empire->tech,
			.points = empire->points,
			.total = empire->total,
		};
	}
	FOR_EACH_SEGMENT (segment, WHOLE_MAP) {
		const struct ground *ground = &board->ground[segment];

		known->ground[segment] = (struct ground){
			.holder = ground->holder,
			.partner = ground->partner,
			.armies = ground->armies,
			.port = ground->port,
		};
	}
}

static void copy_chronicle(const struct chronicle *chronicle, struct chronicle *known)
{
	FOR_EACH (step, chronicle->last_round)
		known->last_round.items[known->last_round.count++] =
			(struct nt_step){step->seat, step->from, step->to, step->kind};
	for (int universe = 1; universe <= LAST_UNIVERSE; universe++) {
		FOR_EACH_SEAT (seat, MAX_PLAYERS) {
			const struct result *result = &chronicle->results[universe][seat];

			known->results[universe][seat] =
				(struct result){result->known, result->nn, result->points};
		}
	}
}

const struct game_view *nt_view_for(struct arena *arena, const struct game_state *opaque,
				    viewer_t viewer)
{
	const struct nt_state *state = (const struct nt_state *)opaque;
	struct nt_view *view = NEW(arena, struct nt_view);
	bool sees_all = viewer == VIEWER_GM || state->board.over;

	view->viewer = viewer;
	copy_board(&state->board, &view->board);
	copy_chronicle(&state->chronicle, &view->chronicle);
	FOR_EACH_SEAT (seat, state->board.settings.seats)
		if (sees_all || seat == viewer)
			view->sheets[seat] = state->sheets[seat];
	if (sees_all)
		view->dice = state->dice;
	return (const struct game_view *)view;
}
