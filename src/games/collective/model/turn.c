#include "games/collective/model/turn.h"

#include "games/collective/model/actions.h"
#include "games/collective/show/phrases.h"

#define LAST_ROUND_TO_ACTIVATE 10 /* C4 */

static void wreck(struct unit *unit)
{
	*unit = (struct unit){unit->cell, .kind = WRECK};
}

void cc_fall(struct cc_board *board, seat_t seat)
{
	struct network *network = &board->networks[seat];

	for (int i = board->unit_count - 1; i >= 0; i--) {
		if (board->units[i].owner != seat)
			continue;
		if (cc_level(board, &board->units[i]) == 1)
			wreck(&board->units[i]);
		else
			cc_take(board, i);
	}
	*network = cc_fallen_network(network);
}

static void lose_covered_markers(const struct cc_turn *turn)
{
	struct cc_board *board = turn->board;

	for (int i = board->marker_count - 1; i >= 0; i--)
		if (cc_height(board, board->markers[i])) {
			TELL(turn, AUDIENCE_ALL, "collective.event.marker-lost",
			     ARG_CELL(turn->arena, "cell", board->markers[i]));
			cc_take_marker(board, board->markers[i]);
		}
}

/* C22. A fall empties no cell, so each ship is judged on the position that the action left. */
static void judge_ships(const struct cc_turn *turn)
{
	struct cc_board *board = turn->board;
	set_t besieged = 0, doomed = 0;

	FOR_EACH_UNIT (unit, board)
		if (cc_is_surrounded_ship(board, unit)) {
			besieged |= ONLY(unit->owner);
			if (cc_is_vital(board, unit))
				doomed |= ONLY(unit->owner);
		}
	if (!besieged)
		return;
	FOR_EACH_SEAT (seat, board->settings.seats)
		if (doomed & ONLY(seat)) {
			cc_fall(board, seat);
			TELL(turn, AUDIENCE_ALL, "collective.event.surrounded",
			     ARG_SEAT("seat", seat));
		}
	FOR_EACH_UNIT (unit, board)
		if (cc_is_surrounded_ship(board, unit)) {
			TELL(turn, AUDIENCE_ALL, "collective.event.decoy-lost",
			     ARG_SEAT("seat", unit->owner),
			     ARG_CELL(turn->arena, "cell", unit->cell));
			wreck(unit);
		}
}

static void count_down(const struct cc_turn *turn)
{
	FOR_EACH_UNIT (unit, turn->board) {
		if (unit->owner != turn->board->turn)
			continue;
		unit->paralysed -= unit->paralysed > 0;
		unit->trapped -= unit->trapped > 0;
		if (unit->kind == CLONE && !--unit->life) {
			TELL(turn, AUDIENCE_ALL, "collective.event.clone-spent",
			     ARG_CELL(turn->arena, "cell", unit->cell));
			wreck(unit);
		}
	}
}

static void remove_wrecks(const struct cc_turn *turn)
{
	struct cc_board *board = turn->board;
	struct cells removed = {0};
	struct map map;

	if (!cc_count(board, 0, WRECK) || !cc_all_activated(board))
		return;
	cc_map(board, &map);
	for (int site; (site = cc_free_wreck(&map));)
		map.sites[site].height = 0;
	for (int site = 1; site < map.first_empty; site++) {
		if (map.sites[site].height)
			continue;
		cc_take(board, cc_ground(board, map.sites[site].cell));
		if (turn->events)
			PUSH(turn->arena, removed, map.sites[site].cell);
	}
	if (removed.count)
		TELL(turn, AUDIENCE_ALL, "collective.event.wrecks-removed",
		     ARG_NUMBER("n", removed.count), ARG_CELLS(turn->arena, removed));
}

void cc_settle(const struct cc_turn *turn)
{
	struct cc_board *board = turn->board;

	if (cc_living(board) > 1) {
		remove_wrecks(turn);
		return;
	}
	board->turn = 0;
	FOR_EACH_SEAT (seat, board->settings.seats)
		if (!board->networks[seat].fallen)
			board->winner = seat;
	if (board->winner)
		TELL(turn, AUDIENCE_ALL, "collective.event.won", ARG_SEAT("seat", board->winner));
	else
		TELL(turn, AUDIENCE_ALL, "collective.event.all-fell");
}

void cc_end_turn(const struct cc_turn *turn)
{
	lose_covered_markers(turn);
	judge_ships(turn);
	count_down(turn);
	cc_settle(turn);
}

/* C15 */
static void drop_marker(const struct cc_turn *turn, struct stream *stream)
{
	struct cc_board *board = turn->board;
	struct arena *scratch = arena_new();
	struct cells taken = {board->markers, board->marker_count}, open = {0};
	struct map map;

	cc_map(board, &map);
	for (int site = map.first_empty; site < map.count; site++)
		for (int side = 0; side < HEX_SIDES; side++) {
			struct hex cell = hex_neighbour(map.sites[site].cell, side);

			if (map.sites[site].next[side] == NOWHERE && !cc_cells_have(taken, cell))
				cc_cells_add(scratch, &open, cell);
		}
	if (open.count) {
		struct hex cell = open.items[stream_below(stream, open.count)];

		cc_put_marker(board, cell);
		TELL(turn, AUDIENCE_ALL, "collective.event.marker",
		     ARG_CELL(turn->arena, "cell", cell));
	}
	arena_free(scratch);
}

static void end_round(const struct cc_turn *turn, struct stream *markers)
{
	struct cc_board *board = turn->board;
	int period = board->settings.marker_period;

	FOR_EACH_SEAT (seat, board->settings.seats)
		if (board->round >= LAST_ROUND_TO_ACTIVATE && !board->networks[seat].fallen &&
		    !cc_ships_on_table(board, seat)) {
			cc_fall(board, seat);
			TELL(turn, AUDIENCE_ALL, "collective.event.never-activated",
			     ARG_SEAT("seat", seat));
		}
	cc_settle(turn);
	if (cc_is_over(board))
		return;
	if (board->round >= board->settings.rounds) {
		board->turn = 0;
		TELL(turn, AUDIENCE_ALL, "collective.event.last-round",
		     ARG_NUMBER("round", board->round));
		return;
	}
	board->round++;
	if (period && board->round % period == 0 && board->marker_count < cc_living(board))
		drop_marker(turn, markers);
}

void cc_pass_on(const struct cc_turn *turn, const struct chance *chance)
{
	struct cc_board *board = turn->board;
	struct stream markers = chance_stream(chance, "markers");

	while (!cc_is_over(board)) {
		seat_t seat = board->turn % board->settings.seats + 1;
		struct network *network = &board->networks[seat];

		if (seat == board->first)
			end_round(turn, &markers);
		if (cc_is_over(board))
			return;
		board->turn = seat;
		network->has_trap = false;
		network->last = (struct cc_action){NO_ACTION};
		if (network->fallen)
			continue;
		if (cc_can_act(board, seat))
			return;
		TELL(turn, AUDIENCE_ALL, "collective.event.skipped", ARG_SEAT("seat", seat));
		cc_end_turn(turn);
	}
}
