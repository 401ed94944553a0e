#include "games/collective/show/phrases.h"
#include "games/collective/show/scene.h"
#include "games/collective/view.h"
#include "games/kit/briefing.h"

static const struct message *listed(struct arena *arena, struct messages items)
{
	return MESSAGE(arena, "collective.list", ARG_LIST("items", items));
}

static struct messages conditions(struct arena *arena, const struct cc_board *board,
				  const struct unit *unit)
{
	struct messages notes = {0};
	int level = cc_level(board, unit), crowd = cc_occupied_neighbours(board, unit->cell);

	if (level > 1)
		PUSH_MESSAGE(arena, notes, "collective.note.level", ARG_NUMBER("level", level));
	if (unit != cc_top(board, unit->cell))
		PUSH_MESSAGE(arena, notes, "collective.note.covered");
	if (unit->power)
		PUSH_MESSAGE(arena, notes, "collective.note.power");
	if (unit->paralysed)
		PUSH_MESSAGE(arena, notes, "collective.note.paralysed",
			     ARG_NUMBER("n", unit->paralysed));
	if (unit->trapped)
		PUSH_MESSAGE(arena, notes, "collective.note.trapped");
	if (unit->life)
		PUSH_MESSAGE(arena, notes, "collective.note.life", ARG_NUMBER("n", unit->life));
	if (cc_is_ship(unit->kind) && crowd > HEX_SIDES / 2)
		PUSH_MESSAGE(arena, notes, "collective.note.crowded", ARG_NUMBER("sides", crowd));
	return notes;
}

static const struct message *units_of(struct arena *arena, const struct cc_board *board,
				      seat_t seat)
{
	struct messages units = {0};

	for (enum kind kind = 0; kind < KINDS; kind++)
		FOR_EACH_UNIT (unit, board) {
			if (unit->owner != seat || unit->kind != kind)
				continue;

			struct messages notes = conditions(arena, board, unit);

			PUSH_MESSAGE(arena, units,
				     notes.count ? "collective.unit-noted" : "collective.unit",
				     ARG_KIND(arena, kind), ARG_CELL(arena, "cell", unit->cell),
				     ARG_LIST("notes", notes));
		}
	if (units.count)
		return listed(arena, units);
	return MESSAGE(arena, board->networks[seat].fallen ? "collective.has-fallen"
							   : "collective.nothing");
}

static const struct message *reserve_of(struct arena *arena, const struct network *network)
{
	struct messages piles = {0};

	for (enum kind kind = 0; kind < RESERVE_KINDS; kind++)
		if (network->reserve[kind])
			PUSH_MESSAGE(arena, piles, "collective.pile", ARG_KIND(arena, kind),
				     ARG_NUMBER("count", network->reserve[kind]));
	return piles.count ? listed(arena, piles) : MESSAGE(arena, "collective.nothing");
}

static const struct message *network_label(struct arena *arena, seat_t seat)
{
	return MESSAGE(arena, "collective.network", ARG_SEAT("seat", seat));
}

static void add_cells(struct arena *arena, struct section *section, const char *label,
		      struct cells cells)
{
	if (cells.count)
		section_add(arena, section, label,
			    MESSAGE(arena, "collective.cells", ARG_CELLS(arena, cells)));
}

static struct sections position(struct arena *arena, const struct cc_board *board)
{
	struct section table = {MESSAGE(arena, "collective.heading.table")};
	struct section reserves = {MESSAGE(arena, "collective.heading.reserves")};
	struct cells wrecks = {0}, markers = {0};
	struct sections sections = {0};

	FOR_EACH_SEAT (seat, board->settings.seats) {
		const struct message *label = network_label(arena, seat);

		PUSH(arena, table.rows, (struct row){label, units_of(arena, board, seat)});
		if (!board->networks[seat].fallen)
			PUSH(arena, reserves.rows,
			     (struct row){label, reserve_of(arena, &board->networks[seat])});
	}
	FOR_EACH_UNIT (unit, board)
		if (unit->kind == WRECK)
			PUSH(arena, wrecks, unit->cell);
	for (int i = 0; i < board->marker_count; i++)
		PUSH(arena, markers, board->markers[i]);
	add_cells(arena, &table, "collective.label.wrecks", wrecks);
	add_cells(arena, &table, "collective.label.markers", markers);
	PUSH(arena, sections, table);
	sections_add(arena, &sections, reserves);
	return sections;
}

static void add_secrets(struct arena *arena, struct messages *secrets, const struct cc_view *view,
			seat_t seat)
{
	const struct network *network = &view->board.networks[seat];
	bool own = seat == view->viewer;

	if (network->reserve[MOTHERSHIP] && own)
		PUSH_MESSAGE(arena, *secrets, "collective.secret.in-reserve");
	FOR_EACH_UNIT (unit, &view->board)
		if (unit->owner == seat && unit->kind == MOTHERSHIP)
			PUSH_MESSAGE(arena, *secrets,
				     own ? "collective.secret.mothership"
					 : "collective.secret.their-mothership",
				     ARG_SEAT("seat", seat), ARG_CELL(arena, "cell", unit->cell),
				     ARG_NUMBER("sides",
						cc_occupied_neighbours(&view->board, unit->cell)));
	FOR_EACH_UNIT (unit, &view->board)
		if (unit->owner == seat && unit->kind == DECOY)
			PUSH_MESSAGE(arena, *secrets, "collective.secret.decoy",
				     ARG_SEAT("seat", seat), ARG_CELL(arena, "cell", unit->cell));
	if (network->has_trap)
		PUSH_MESSAGE(arena, *secrets,
			     own ? "collective.secret.own-trap" : "collective.secret.trap",
			     ARG_SEAT("seat", seat), ARG_CELL(arena, "cell", network->trap));
}

static const struct message *task(struct arena *arena, const struct cc_view *view)
{
	const struct cc_board *board = &view->board;

	if (cc_is_over(board))
		return board->winner ? MESSAGE(arena, "collective.event.won",
					       ARG_SEAT("seat", board->winner))
				     : MESSAGE(arena, "collective.task.nobody-won");
	if (view->viewer != board->turn)
		return MESSAGE(arena, "collective.task.wait", ARG_SEAT("seat", board->turn));
	if (cc_ships_on_table(board, board->turn))
		return MESSAGE(arena, "collective.task.act");
	return MESSAGE(arena, board->networks[board->turn].moves + 1 >= SHIP_BY_MOVE
				      ? "collective.task.place-ship"
				      : "collective.task.place");
}

static const char *silence(const struct cc_board *board)
{
	return board->settings.timing == UNTIMED         ? "collective.silence.none"
	       : board->settings.timing == TIMED_BY_POOL ? "collective.silence.game"
							 : "collective.silence.move";
}

struct briefing cc_describe(struct arena *arena, const struct game_view *opaque, enum depth depth)
{
	const struct cc_view *view = cc_view_of(opaque);
	const struct cc_board *board = &view->board;
	struct briefing briefing = {
		.title = MESSAGE(arena,
				 cc_is_over(board) ? "collective.phase.over"
						   : "collective.phase.round",
				 ARG_NUMBER("round", board->round)),
		.task = task(arena, view),
		.silence = cc_is_over(board) ? NULL : MESSAGE(arena, silence(board)),
		.position = position(arena, cc_without_secrets(arena, board)),
		.diagram = cc_diagram(arena, board),
	};

	(void)depth;
	PUSH_MESSAGE(arena, briefing.primer, "collective.primer.goal");
	PUSH_MESSAGE(arena, briefing.primer, "collective.primer.turn");
	PUSH_MESSAGE(arena, briefing.primer, "collective.primer.units");
	if (board->settings.marker_period)
		PUSH_MESSAGE(arena, briefing.primer, "collective.primer.markers");
	PUSH_MESSAGE(arena, briefing.primer, "collective.primer.diagram");
	FOR_EACH_SEAT (seat, cc_is_over(board) ? 0 : board->settings.seats)
		add_secrets(arena, &briefing.secrets, view, seat);
	return briefing;
}
