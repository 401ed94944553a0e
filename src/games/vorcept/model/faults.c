/* Judges one action, rule by rule. actions.c must agree with it. */
#include "games/vorcept/model/action.h"

cell_t vc_destination(const struct position *position, struct vc_action action)
{
	if (action.verb == PULL)
		return (cell_t)((position->leader[position->turn] + action.target) / 2);
	if (action.verb == PUSH_AWAY)
		return (cell_t)(2 * action.target - action.from);
	return action.drop;
}

static const struct fault legal;

static struct fault broken(const char *rule, cell_t cell)
{
	return (struct fault){rule, cell};
}

static struct fault unless_open(const struct position *position, cell_t cell)
{
	if (vc_is_open(position, cell))
		return legal;
	if (position->at[cell].seat)
		return broken("vorcept.fault.occupied", cell);
	if (position->at[cell].ground == BLOCKED)
		return broken("vorcept.fault.block", cell);
	if (position->at[cell].ground == PYLON)
		return broken("vorcept.fault.onto-pylon", cell);
	return broken("vorcept.fault.hole", cell);
}

static struct fault unless_empty(const struct position *position, cell_t cell)
{
	if (vc_is_open(position, cell) && !vc_is_empty(position, cell))
		return broken("pit.fault.lava", cell);
	return unless_open(position, cell);
}

/* V3 */
static bool is_too_near(cell_t cell, cell_t other)
{
	return other && vc_distance(cell, other) < LEADER_DISTANCE;
}

static struct fault judge_placing(const struct position *position, cell_t cell)
{
	if (!vc_is_empty(position, cell))
		return unless_empty(position, cell);
	if (position->is_pit && !vc_is_edge(position, cell))
		return broken("pit.fault.not-edge", cell);
	if (position->is_pit && vc_is_by_pylon(position, cell))
		return broken("pit.fault.by-pylon", cell);
	if (!position->is_pit && is_too_near(cell, position->pylon))
		return broken("vorcept.fault.near-pylon", cell);
	if (is_too_near(cell, position->leader[vc_opponent(position->turn)]))
		return broken("vorcept.fault.near-leader", cell);
	return legal;
}

static struct fault judge_summons(const struct position *position, enum kind kind, cell_t cell)
{
	bool reached[GRID] = {0};

	if (position->summoned)
		return broken("pit.fault.second-summons", cell);
	if (!position->reserve[position->turn][kind])
		return broken("vorcept.fault.none-left", cell);
	if (!vc_is_empty(position, cell))
		return unless_empty(position, cell);
	vc_mark_summoning_reach(position, reached);
	if (!reached[cell])
		return broken(position->is_pit ? "pit.fault.off-chain" : "vorcept.fault.off-host",
			      cell);
	if (position->is_pit && vc_pieces_round(position, cell, vc_opponent(position->turn)))
		return broken("pit.fault.by-enemy", cell);
	if (position->is_pit && vc_is_by_pylon(position, cell))
		return broken("pit.fault.by-pylon", cell);
	return legal;
}

static struct fault judge_flight(const struct position *position, cell_t from, cell_t to)
{
	enum kind kind = position->at[from].kind;
	int side = vc_side_towards(from, to);

	if (from == to)
		return broken("vorcept.fault.standing", to);
	if (side < 0)
		return broken("vorcept.fault.crooked", to);
	if (vc_distance(from, to) > vc_kinds[kind].range)
		return broken("vorcept.fault.too-far", to);
	for (cell_t cell = vc_next(from, side); cell != to; cell = vc_next(cell, side)) {
		struct square passed = position->at[cell];

		if (passed.ground == PYLON)
			return broken("vorcept.fault.over-pylon", cell);
		if (passed.kind == BALOR)
			return broken("pit.fault.over-balor", cell);
		if (kind == IMP && !passed.seat && passed.ground != BLOCKED)
			return broken("pit.fault.over-nothing", cell);
	}
	return unless_open(position, to);
}

static struct fault judge_tie(const struct position *position, struct vc_action action)
{
	cell_t lumena = position->leader[vc_opponent(position->turn)];

	if (vc_is_tied(position, action.from) &&
	    vc_distance(action.to, action.target == lumena ? action.drop : lumena) != 1)
		return broken("pit.fault.tied", lumena);
	return legal;
}

static struct fault judge_shift(const struct position *position, struct vc_action action)
{
	if (!position->at[action.target].seat)
		return broken("pit.fault.no-target", action.target);
	if (position->at[action.target].kind == BALOR)
		return broken("pit.fault.balor", action.target);

	cell_t destination = vc_destination(position, action);

	if (position->at[destination].ground == OUTSIDE)
		return broken("pit.fault.off-board", action.target);
	return unless_open(position, destination);
}

static bool lies_between(cell_t cell, cell_t from, cell_t to)
{
	return vc_side_towards(from, cell) == vc_side_towards(from, to) &&
	       vc_distance(from, cell) < vc_distance(from, to);
}

static struct fault judge_carry(const struct position *position, struct vc_action action)
{
	if (position->at[action.from].kind != GARGOYLE)
		return broken("pit.fault.not-gargoyle", action.from);

	struct fault fault = judge_flight(position, action.from, action.to);

	if (fault.rule)
		return fault;
	if (!lies_between(action.target, action.from, action.to) ||
	    !lies_between(action.drop, action.target, action.to))
		return broken("pit.fault.off-flight", action.target);
	return judge_shift(position, action);
}

static struct fault judge_piece_action(const struct position *position, struct vc_action action)
{
	cell_t from = vc_actor(position, action);

	if (position->at[from].seat != position->turn)
		return broken("vorcept.fault.not-yours", from);
	if (from == position->acted)
		return broken("vorcept.fault.acted", from);
	if (action.verb == PULL) {
		if (vc_side_towards(from, action.target) < 0 ||
		    vc_distance(from, action.target) != 2)
			return broken("pit.fault.pull-reach", action.target);
		return judge_shift(position, action);
	}
	if (action.verb == PUSH_AWAY) {
		if (position->at[from].kind != IMP)
			return broken("pit.fault.not-imp", from);
		if (vc_distance(from, action.target) != 1)
			return broken("pit.fault.push-reach", action.target);
		return judge_shift(position, action);
	}

	struct fault fault = action.verb == CARRY ? judge_carry(position, action)
						  : judge_flight(position, from, action.to);

	return fault.rule ? fault : judge_tie(position, action);
}

struct fault vc_fault(const struct position *position, struct vc_action action)
{
	if (position->stage == PLACING)
		return action.verb == PLACE ? judge_placing(position, action.to)
					    : broken("vorcept.fault.place-first", NO_CELL);
	if (action.verb == PLACE)
		return broken("vorcept.fault.placed", position->leader[position->turn]);
	if (action.verb == SUMMON)
		return judge_summons(position, action.kind, action.to);
	return judge_piece_action(position, action);
}
