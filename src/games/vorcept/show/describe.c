/* A view in words. */
#include "games/kit/briefing.h"
#include "games/vorcept/show/phrases.h"
#include "games/vorcept/view.h"

static const struct message *title_of(struct arena *arena, const struct duel *duel)
{
	if (duel->position.stage == PLACING)
		return MESSAGE(arena, "vorcept.phase.placing");
	if (duel->position.stage == OVER)
		return MESSAGE(arena, "vorcept.phase.over");
	return MESSAGE(arena, "vorcept.phase.playing", ARG_NUMBER("number", duel->round));
}

static const struct message *duty_of(struct arena *arena, const struct vc_view *view)
{
	const struct position *position = &view->duel.position;

	if (!vc_is_in_turn(view))
		return MESSAGE(arena, "vorcept.task.waiting", ARG_SEAT("seat", position->turn));
	if (position->stage == PLACING)
		return MESSAGE(arena, position->is_pit ? "pit.task.place" : "vorcept.task.place");
	return MESSAGE(arena, position->actions_left == ACTIONS_A_TURN ? "vorcept.task.both"
								       : "vorcept.task.second");
}

static const struct message *task_of(struct arena *arena, const struct vc_view *view)
{
	if (view->duel.position.stage == OVER)
		return vc_result(arena, &view->duel.position);
	if (!vc_is_offered_draw(view))
		return duty_of(arena, view);
	return vc_and_then(arena, duty_of(arena, view),
			   MESSAGE(arena, "vorcept.task.offered",
				   ARG_SEAT("seat", view->duel.offer),
				   ARG_ORDERS("order", ACCEPT_DRAW)));
}

static struct messages primer_of(struct arena *arena, const struct position *position)
{
	struct messages primer = {0};

	PUSH_MESSAGE(arena, primer, position->is_pit ? "pit.primer.goal" : "vorcept.primer.goal");
	if (position->pylon)
		primer.items[0] =
			vc_and_then(arena, primer.items[0],
				    MESSAGE(arena, "vorcept.primer.pylon",
					    vc_cell_argument(arena, "cell", position->pylon)));
	if (position->is_pit) {
		PUSH_MESSAGE(arena, primer, "pit.primer.turn",
			     ARG_ORDERS("example", "b2-b3; imp c3"));
		PUSH_MESSAGE(arena, primer, "pit.primer.pieces");
	} else {
		PUSH_MESSAGE(arena, primer, "vorcept.primer.turn",
			     ARG_ORDERS("example", "b2-b4; drone c2"));
	}
	PUSH_MESSAGE(arena, primer, "vorcept.primer.capture");
	return primer;
}

/* The label gives the letter by which the diagram shows them. */
static void add_cells(struct arena *arena, struct section *section, const char *id, char letter,
		      const bool cells[GRID])
{
	const char *list = vc_cell_list(arena, cells);

	if (*list)
		PUSH(arena, section->rows,
		     (struct row){MESSAGE(arena, "vorcept.row.lettered",
					  ARG_MESSAGE("name", MESSAGE(arena, id)),
					  ARG_TEXT("letter", text_slice(arena, &letter, 1))),
				  MESSAGE(arena, "vorcept.text", ARG_TEXT("text", list))});
}

static const struct message *reserve_of(struct arena *arena, const struct position *position,
					seat_t seat)
{
	static const char *const ids[KINDS] = {
		[DRONE] = "vorcept.count.drone",   [SCOUT] = "vorcept.count.scout",
		[VECTOR] = "vorcept.count.vector", [BLOCK] = "vorcept.count.block",
		[IMP] = "pit.count.imp",           [GARGOYLE] = "pit.count.gargoyle",
		[BALOR] = "pit.count.balor",       [LAVA] = "pit.count.lava",
	};
	struct messages counts = {0};

	FOR_EACH_RESERVE (kind, position)
		if (position->reserve[seat][kind])
			PUSH_MESSAGE(arena, counts, ids[kind],
				     ARG_NUMBER("n", position->reserve[seat][kind]));
	return counts.count ? MESSAGE(arena, "vorcept.list", ARG_LIST("items", counts))
			    : MESSAGE(arena, "vorcept.count.none");
}

static struct section side_of(struct arena *arena, const struct vc_view *view, seat_t seat)
{
	const struct position *position = &view->duel.position;
	const char *whose = seat == view->viewer ? "vorcept.section.yours" : "vorcept.section.side";
	struct section section = {
		MESSAGE(arena, whose, ARG_SEAT("seat", seat),
			ARG_MESSAGE("look", MESSAGE(arena, seat == 1 ? "vorcept.look.first"
								     : "vorcept.look.second")))};

	for (enum kind kind = vc_leader_kind(position); kind < vc_block_kind(position); kind++) {
		bool cells[GRID] = {0};

		FOR_EACH_CELL (cell, position)
			cells[cell] =
				position->at[cell].seat == seat && position->at[cell].kind == kind;
		add_cells(arena, &section, vc_kinds[kind].name, vc_letter(seat, kind), cells);
	}
	FOR_EACH_CELL (cell, position)
		if (position->at[cell].seat == seat && vc_is_tied(position, cell))
			section_add(arena, &section, "pit.row.tied",
				    MESSAGE(arena, "vorcept.text",
					    vc_cell_argument(arena, "text", cell)));
	if (position->turn == seat && position->acted)
		section_add(arena, &section, "vorcept.row.acted",
			    MESSAGE(arena, "vorcept.text",
				    vc_cell_argument(arena, "text", position->acted)));
	section_add(arena, &section, "vorcept.row.reserve", reserve_of(arena, position, seat));
	return section;
}

static struct section ground_of(struct arena *arena, const struct duel *duel)
{
	const struct position *position = &duel->position;
	struct section section = {MESSAGE(arena, "vorcept.section.board")};
	bool cells[BLOCKED + 1][GRID] = {0};

	FOR_EACH_CELL (cell, position)
		cells[position->at[cell].ground][cell] = true;
	add_cells(arena, &section, "vorcept.kind.pylon", PYLON_LETTER, cells[PYLON]);
	add_cells(arena, &section, position->is_pit ? "pit.kind.lava" : "vorcept.kind.blocks",
		  vc_kinds[vc_block_kind(position)].letter, cells[BLOCKED]);

	const char *holes = vc_cell_list(arena, cells[HOLE]);

	if (*holes)
		section_add(arena, &section, "vorcept.row.holes",
			    MESSAGE(arena, "vorcept.text", ARG_TEXT("text", holes)));
	/* The count is of no interest until the draw comes in sight. */
	if (2 * position->quiet >= position->quiet_limit)
		section_add(arena, &section, "vorcept.row.quiet",
			    MESSAGE(arena, "vorcept.quiet", ARG_NUMBER("count", position->quiet),
				    ARG_NUMBER("limit", position->quiet_limit)));
	if (duel->offer)
		section_add(arena, &section, "vorcept.row.offer",
			    MESSAGE(arena, "vorcept.seat", ARG_SEAT("seat", duel->offer)));
	return section;
}

struct briefing vc_describe(struct arena *arena, const struct game_view *opaque, enum depth depth)
{
	const struct vc_view *view = vc_view_of(opaque);
	const struct position *position = &view->duel.position;
	struct briefing briefing = {
		.title = title_of(arena, &view->duel),
		.task = task_of(arena, view),
		.primer = primer_of(arena, position),
		.diagram = vc_diagram(arena, position),
	};
	struct section ground = ground_of(arena, &view->duel);
	seat_t first = vc_near_seat(view->viewer);

	(void)depth;
	if (position->stage != OVER)
		briefing.silence = MESSAGE(
			arena, vc_is_in_turn(view) ? "vorcept.silence.yours" : "vorcept.silence",
			ARG_SEAT("seat", position->turn));
	PUSH(arena, briefing.position, side_of(arena, view, first));
	PUSH(arena, briefing.position, side_of(arena, view, vc_opponent(first)));
	sections_add(arena, &briefing.position, ground);
	return briefing;
}
