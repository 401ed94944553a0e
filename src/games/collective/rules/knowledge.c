/* Who knows what. A view is filled field by field, so a new field is secret until it is named here.
 */
#include "games/collective/rules/state.h"

static struct network public_network(const struct cc_board *board, seat_t seat)
{
	const struct network *network = &board->networks[seat];
	struct network known = {network->fallen, network->moves, .last = network->last};

	known.reserve[SHIP] = cc_ships_in_reserve(board, seat);
	for (enum kind kind = SHIP + 1; kind < RESERVE_KINDS; kind++)
		known.reserve[kind] = network->reserve[kind];
	return known;
}

const struct game_view *cc_view_for(struct arena *arena, const struct game_state *state,
				    viewer_t viewer)
{
	const struct cc_board *board = cc_truth(state);
	struct cc_view *view = NEW(arena, struct cc_view);
	struct cc_board *known = &view->board;

	view->viewer = viewer;
	known->settings = board->settings;
	known->first = board->first;
	known->turn = board->turn;
	known->winner = board->winner;
	known->round = board->round;
	FOR_EACH_SEAT (seat, board->settings.seats)
		known->networks[seat] = cc_knows_secrets(board, viewer, seat)
						? board->networks[seat]
						: public_network(board, seat);
	for (int i = 0; i < board->marker_count; i++)
		cc_put_marker(known, board->markers[i]);
	FOR_EACH_UNIT (unit, board) {
		bool is_known = cc_knows_secrets(board, viewer, unit->owner);

		known->units[known->unit_count++] = (struct unit){
			.cell = unit->cell,
			.owner = unit->owner,
			.kind = is_known ? unit->kind : cc_public_kind(unit->kind),
			.power = unit->power,
			.paralysed = unit->paralysed,
			.trapped = unit->trapped,
			.life = unit->life,
		};
	}
	return (const struct game_view *)view;
}

/* A turn that runs out brings no secret to light, so a quiet redeal is the same as any. */
void cc_redeal(struct arena *arena, struct game_state *state, viewer_t viewer, enum redeal what,
	       struct stream *stream)
{
	struct cc_board *board = cc_truth_to_change(state);

	(void)arena;
	(void)what;
	if (cc_is_over(board) || viewer == VIEWER_GM)
		return;
	FOR_EACH_SEAT (seat, board->settings.seats) {
		struct network *network = &board->networks[seat];

		if (seat == viewer || network->fallen)
			continue;
		cc_shuffle_ships(board, seat, stream);
		network->has_trap = board->unit_count && stream_below(stream, 4);
		if (!network->has_trap)
			continue;

		struct hex near = board->units[stream_below(stream, board->unit_count)].cell;

		network->trap = hex_neighbour(near, (int)stream_below(stream, HEX_SIDES));
	}
}
