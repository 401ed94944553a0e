/* An order is legal when it is among the seat's actions. The rest of this file says why not. */
#include "games/collective/model/actions.h"
#include "games/collective/show/phrases.h"
#include "games/collective/view.h"

struct checker {
	const struct cc_board *board;
	seat_t seat;
	const struct cc_action *action;
	struct hex cell; /* the one that the fault is about */
	struct map map;
	struct site_set joints;
};

struct cc_actions cc_open_actions(struct arena *arena, const struct cc_view *view)
{
	if (cc_is_over(&view->board) || view->viewer != view->board.turn)
		return (struct cc_actions){0};
	return cc_actions(arena, &view->board, view->viewer);
}

static bool is_pinned(const struct checker *checker, struct hex cell)
{
	return cc_is_pinned(&checker->map, &checker->joints, cc_site(&checker->map, cell));
}

static const char *placing_fault(struct checker *checker)
{
	checker->cell = checker->action->to;
	if (!checker->board->unit_count)
		return "collective.refuse.origin";
	return cc_site_fault(checker->board, &checker->map, checker->seat,
			     cc_site(&checker->map, checker->cell));
}

static bool is_buried(const struct checker *checker)
{
	FOR_EACH_UNIT (unit, checker->board)
		if (unit->owner == checker->seat && hex_equal(unit->cell, checker->action->from))
			return true;
	return false;
}

/* C4, C9 and C16. */
static const char *unit_fault(const struct checker *checker)
{
	const struct cc_action *action = checker->action;
	const struct unit *unit = cc_top(checker->board, action->from);

	if (!unit || unit->owner != checker->seat)
		return is_buried(checker) ? "collective.refuse.covered"
					  : "collective.refuse.not-yours";
	if (!cc_ships_on_table(checker->board, checker->seat))
		return "collective.refuse.inactive";
	if (unit->paralysed)
		return "collective.refuse.paralysed";
	if (unit->trapped)
		return "collective.refuse.trapped";
	if (action->verb != MOVE && cc_kinds[unit->kind].power != action->verb)
		return "collective.refuse.other-power";
	if (action->verb != MOVE && !unit->power)
		return "collective.refuse.no-marker";
	if (cc_travels(action->verb) && is_pinned(checker, action->from))
		return "collective.refuse.split";
	return NULL;
}

static bool is_gate(const struct cc_board *board, struct hex from, struct hex to)
{
	for (int side = 0; side < HEX_SIDES; side++)
		if (hex_equal(hex_neighbour(from, side), to))
			return cc_height(board, hex_neighbour(from, side + 1)) &&
			       cc_height(board, hex_neighbour(from, side + HEX_SIDES - 1));
	return false;
}

static const char *path_fault(struct checker *checker, enum kind kind)
{
	const struct cc_action *action = checker->action;

	checker->cell = action->to;
	if (hex_equal(action->from, action->to))
		return "collective.refuse.same-cell";
	if (kind != CLIMBER && cc_height(checker->board, action->to))
		return "collective.refuse.occupied";
	if (kind == JUMPER)
		return action->verb == MOVE ? "collective.refuse.jumper"
					    : "collective.refuse.multijump";
	if (cc_weaves(kind))
		return "collective.refuse.weaver";
	if (cc_height(checker->board, action->from) > 1)
		return "collective.refuse.aloft";
	if (is_gate(checker->board, action->from, action->to))
		return "collective.refuse.gate";
	return kind == SPRINTER  ? "collective.refuse.sprinter"
	       : kind == CLIMBER ? "collective.refuse.climber"
				 : "collective.refuse.ship";
}

static const char *gap_fault(struct checker *checker)
{
	checker->cell = checker->action->to;
	if (hex_distance(checker->action->from, checker->cell) != 1)
		return "collective.refuse.not-beside";
	return cc_height(checker->board, checker->cell) ? "collective.refuse.occupied"
							: "collective.refuse.full";
}

static const char *grapple_fault(struct checker *checker)
{
	const struct cc_action *action = checker->action;
	const struct cc_board *board = checker->board;

	checker->cell = action->target;
	if (hex_distance(action->from, action->target) != 1)
		return "collective.refuse.not-beside";
	if (action->level > cc_height(board, action->target) ||
	    board->units[cc_ground(board, action->target) + action->level - 1].kind == WRECK)
		return "collective.refuse.level";
	return is_pinned(checker, action->target) ? "collective.refuse.split" : gap_fault(checker);
}

static const char *transfer_fault(struct checker *checker)
{
	const struct cc_board *board = checker->board;

	if (checker->action->adds_ship) {
		if (cc_has_all_decoys(board, checker->seat))
			return "collective.refuse.decoys";

		const char *fault = placing_fault(checker);

		if (fault)
			return fault;
		if (!cc_has_room(board))
			return "collective.refuse.full";
	}
	checker->cell = checker->action->target;
	return board->networks[checker->seat].reserve[MOTHERSHIP] ? "collective.refuse.mind-stays"
								  : "collective.refuse.no-ship";
}

/* For an illegal action whose unit is able to act. */
static const char *aim_fault(struct checker *checker)
{
	switch (checker->action->verb) {
	case PLACE:
		return placing_fault(checker);
	case EMP:
		checker->cell = checker->action->target;
		return "collective.refuse.no-enemy";
	case MAKE_CLONE:
		return gap_fault(checker);
	case GRAPPLE:
		return grapple_fault(checker);
	case TRANSFER:
		return transfer_fault(checker);
	default:
		return path_fault(checker, cc_top(checker->board, checker->action->from)->kind);
	}
}

static const struct message *other_units(struct arena *arena, struct cc_actions actions)
{
	struct cells cells = {0};

	FOR_EACH (action, actions)
		if (action->verb == MOVE)
			cc_cells_add(arena, &cells, action->from);
	if (!cells.count)
		return MESSAGE(arena, "collective.open.no-units");
	return MESSAGE(arena, "collective.open.units", ARG_CELLS(arena, cells));
}

static const struct message *other_kinds(struct arena *arena, const struct checker *checker)
{
	struct messages kinds = {0};

	for (enum kind kind = 0; kind < RESERVE_KINDS; kind++)
		if (!cc_kind_fault(checker->board, checker->seat, kind))
			PUSH(arena, kinds, MESSAGE(arena, cc_kinds[kind].name));
	if (!kinds.count)
		return MESSAGE(arena, "collective.open.no-placing");
	return MESSAGE(arena, "collective.open.kinds", ARG_LIST("kinds", kinds));
}

static const struct message *other_aims(struct arena *arena, struct cc_actions actions,
					const struct cc_action *action)
{
	static const char *const ids[VERBS] = {
		[PLACE] = "collective.open.placing",    [MOVE] = "collective.open.going",
		[EMP] = "collective.open.targets",      [MAKE_CLONE] = "collective.open.placing",
		[MULTIJUMP] = "collective.open.going",  [GRAPPLE] = "collective.open.targets",
		[TRANSFER] = "collective.open.placing",
	};
	struct cells aims = cc_aims_like(arena, actions, action);

	if (action->verb == TRANSFER &&
	    (!action->adds_ship || !aims.count || cc_cells_have(aims, action->to)))
		return NULL;
	if (aims.count)
		return MESSAGE(arena, ids[action->verb], ARG_CELLS(arena, aims));
	return MESSAGE(arena, action->verb == PLACE ? "collective.open.no-placing"
						    : "collective.open.nowhere");
}

static const struct message *explain(struct arena *arena, const struct cc_view *view,
				     struct cc_actions actions, const struct cc_action *action)
{
	struct checker checker = {&view->board, view->viewer, action, action->from};
	bool places = action->verb == PLACE;
	const struct message *open;

	cc_map(&view->board, &checker.map);
	cc_find_joints(&checker.map, &checker.joints);

	const char *fault = places ? cc_kind_fault(&view->board, view->viewer, action->kind)
				   : unit_fault(&checker);

	if (fault) {
		open = places ? other_kinds(arena, &checker) : other_units(arena, actions);
	} else {
		fault = aim_fault(&checker);
		open = other_aims(arena, actions, action);
	}

	const struct message *rule = MESSAGE(arena, fault, ARG_CELL(arena, "cell", checker.cell));

	return open ? MESSAGE(arena, "collective.refuse.with-choices", ARG_MESSAGE("rule", rule),
			      ARG_MESSAGE("choices", open))
		    : rule;
}

static const struct message *misspelt(struct arena *arena, enum verb verb)
{
	if (!verb)
		return MESSAGE(arena, "collective.refuse.unknown");
	return MESSAGE(arena,
		       verb == TRANSFER ? "collective.refuse.transfer-usage"
					: "collective.refuse.usage",
		       ARG_ORDERS("usage", cc_verbs[verb].usage), ARG_ORDERS("stay", "stay"));
}

/* C21: sending the mind where it already is counts as staying. */
static void even_out(const struct cc_view *view, struct cc_action *action)
{
	FOR_EACH_UNIT (unit, &view->board)
		if (action->moves_mind && unit->owner == view->viewer && unit->kind == MOTHERSHIP &&
		    hex_equal(unit->cell, action->target)) {
			action->moves_mind = false;
			action->target = (struct hex){0};
		}
}

static const struct message *judge(struct arena *arena, const struct cc_view *view,
				   const char *order, struct cc_action *action)
{
	if (view->viewer != view->board.turn)
		return MESSAGE(arena, "collective.refuse.turn", ARG_SEAT("seat", view->board.turn));
	if (!cc_read_action(arena, order, action) ||
	    (action->verb == TRANSFER && action->kind == SHIP))
		return misspelt(arena, action->verb);
	even_out(view, action);

	struct arena *scratch = arena_new();
	struct cc_actions actions = cc_open_actions(scratch, view);
	bool legal = false;

	FOR_EACH (each, actions)
		legal |= cc_same_action(each, action);

	const struct message *wrong = legal ? NULL : explain(arena, view, actions, action);

	arena_free(scratch);
	return wrong;
}

bool cc_check(struct arena *arena, const struct cc_view *view, struct strings orders,
	      struct cc_action *action, struct refusal *refusal)
{
	*action = (struct cc_action){NO_ACTION};
	*refusal = (struct refusal){NULL, WHOLE_SHEET};
	if (cc_is_over(&view->board))
		refusal->reason = MESSAGE(arena, "refusal.over");
	else if (!viewer_is_seat(view->viewer))
		refusal->reason = MESSAGE(arena, "refusal.not-a-player");
	else if (view->board.networks[view->viewer].fallen)
		refusal->reason = MESSAGE(arena, "collective.refuse.fallen");
	else if (orders.count != 1)
		refusal->reason = MESSAGE(arena, "collective.refuse.one-order");
	else if (!text_equal(orders.items[0], RESIGNATION))
		*refusal = (struct refusal){judge(arena, view, orders.items[0], action), 0};
	return !refusal->reason;
}
