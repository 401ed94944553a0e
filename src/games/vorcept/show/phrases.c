#include "games/vorcept/show/phrases.h"

struct argument vc_cell_argument(struct arena *arena, const char *name, cell_t cell)
{
	return ARG_TEXT(name, cell ? vc_cell_name(arena, cell) : "");
}

struct argument vc_kind_argument(struct arena *arena, const char *name, enum kind kind)
{
	return kind ? ARG_MESSAGE(name, MESSAGE(arena, vc_kinds[kind].name)) : ARG_TEXT(name, "");
}

const char *vc_cell_list(struct arena *arena, const bool marked[GRID])
{
	struct strings names = {0};

	for (cell_t cell = 1; cell < GRID; cell++)
		if (marked[cell])
			PUSH(arena, names, vc_cell_name(arena, cell));
	return strings_join(arena, names, ", ");
}

const struct message *vc_and_then(struct arena *arena, const struct message *first,
				  const struct message *second)
{
	return MESSAGE(arena, "vorcept.and-then", ARG_MESSAGE("first", first),
		       ARG_MESSAGE("second", second));
}

const struct message *vc_newcomer_label(struct arena *arena, const struct position *position,
					enum kind kind)
{
	if (kind == vc_block_kind(position))
		return MESSAGE(arena, kind == LAVA ? "pit.choice.lava" : "vorcept.choice.block");
	return MESSAGE(arena,
		       kind == vc_leader_kind(position) ? "vorcept.choice.place"
							: "vorcept.choice.summon",
		       vc_kind_argument(arena, "piece", kind));
}

static const char *arrival_id(struct vc_action action)
{
	if (action.kind == BLOCK)
		return "vorcept.event.block";
	if (action.kind == LAVA)
		return "pit.event.lava";
	return action.verb == PLACE ? "vorcept.event.placed" : "vorcept.event.summoned";
}

const struct message *vc_action_news(struct arena *arena, const struct position *position,
				     struct vc_action action)
{
	struct argument seat = ARG_SEAT("seat", position->turn);
	struct argument from = vc_cell_argument(arena, "from", action.from);
	struct argument to = vc_cell_argument(arena, "to", action.to);

	if (action.kind)
		return MESSAGE(arena, arrival_id(action), seat, to,
			       vc_kind_argument(arena, "piece", action.kind));
	if (action.verb == MOVE)
		return MESSAGE(arena, "vorcept.event.moved", seat, from, to,
			       vc_kind_argument(arena, "piece", position->at[action.from].kind));

	static const char *const ids[] = {
		[PULL] = "pit.event.pulled",
		[PUSH_AWAY] = "pit.event.pushed",
		[CARRY] = "pit.event.carried",
	};
	struct square target = position->at[action.target];

	return MESSAGE(arena, ids[action.verb], seat, from, to, ARG_SEAT("owner", target.seat),
		       vc_kind_argument(arena, "piece", target.kind),
		       vc_cell_argument(arena, "target", action.target),
		       vc_cell_argument(arena, "drop", vc_destination(position, action)));
}

const struct message *vc_loss_news(struct arena *arena, const struct loss *loss)
{
	static const char *const ids[] = {
		[BURNT] = "pit.event.burnt",
		[FLANKED] = "vorcept.event.flanked",
		[TRIANGLED] = "vorcept.event.triangled",
		[ENCLOSED] = "vorcept.event.enclosed",
	};

	return MESSAGE(arena, ids[loss->cause], ARG_SEAT("seat", loss->seat),
		       vc_kind_argument(arena, "piece", loss->kind),
		       vc_cell_argument(arena, "cell", loss->cell));
}

const struct message *vc_result(struct arena *arena, const struct position *position)
{
	static const char *const ids[ENDINGS] = {
		[ENDED_SOMEHOW] = "vorcept.result.drawn",
		[WON_BY_CAPTURE] = "vorcept.result.capture",
		[WON_BY_PYLON] = "vorcept.result.pylon",
		[WON_BY_DEADLINE] = "vorcept.result.deadline",
		[WON_BY_RESIGNATION] = "vorcept.result.resignation",
		[DRAWN_BY_CAPTURE] = "vorcept.result.both",
		[DRAWN_BY_QUIET] = "vorcept.result.quiet",
		[DRAWN_BY_STALEMATE] = "vorcept.result.stalemate",
		[DRAWN_BY_NO_ROOM] = "vorcept.result.room",
		[DRAWN_BY_AGREEMENT] = "vorcept.result.agreement",
	};

	if (!position->winner)
		return MESSAGE(arena, ids[position->ending],
			       ARG_NUMBER("n", position->quiet_limit));
	return MESSAGE(arena, position->ending ? ids[position->ending] : "vorcept.result.won",
		       ARG_SEAT("winner", position->winner),
		       ARG_SEAT("loser", vc_opponent(position->winner)),
		       vc_kind_argument(arena, "piece", vc_leader_kind(position)));
}

static bool is_like(struct vc_action one, struct vc_action other)
{
	return one.verb == other.verb && one.kind == other.kind && one.from == other.from;
}

/* The legal orders of the same sort by the same piece, or NULL if there are none. */
static const struct message *near_alternatives(struct arena *arena, struct vc_actions legal,
					       struct vc_action tried)
{
	bool cells[GRID] = {0};
	struct strings orders = {0};

	FOR_EACH (action, legal) {
		if (!is_like(*action, tried))
			continue;
		cells[action->to] = true;
		PUSH(arena, orders, vc_action_text(arena, *action));
	}
	if (!orders.count)
		return NULL;
	if (tried.target)
		return MESSAGE(arena, "vorcept.instead.orders",
			       ARG_ORDERS("orders", strings_join(arena, orders, "; ")));
	return MESSAGE(arena, tried.from ? "vorcept.instead.moves" : "vorcept.instead.cells",
		       vc_cell_argument(arena, "from", tried.from),
		       ARG_TEXT("cells", vc_cell_list(arena, cells)));
}

/* Which pieces can act, and what can be summoned. */
static const struct message *
other_alternatives(struct arena *arena, const struct position *position, struct vc_actions legal)
{
	bool actors[GRID] = {0}, kinds[KINDS] = {0};
	struct messages names = {0};

	FOR_EACH (action, legal) {
		actors[vc_actor(position, *action)] = true;
		kinds[action->kind] = true;
	}
	FOR_EACH_RESERVE (kind, position)
		if (kinds[kind])
			PUSH(arena, names, MESSAGE(arena, vc_kinds[kind].name));

	const char *cells = vc_cell_list(arena, actors);
	const struct message *pieces =
		MESSAGE(arena, "vorcept.instead.pieces", ARG_TEXT("cells", cells));
	const struct message *summons =
		MESSAGE(arena, "vorcept.instead.summons", ARG_LIST("kinds", names));

	if (!names.count)
		return pieces;
	return *cells ? vc_and_then(arena, pieces, summons) : summons;
}

const struct message *vc_explain_fault(struct arena *arena, const struct position *position,
				       struct vc_action action, struct fault fault)
{
	struct vc_actions legal = vc_actions(arena, position);

	if (position->stage == PLACING)
		action = legal.items[0];

	enum kind kind = action.kind ? action.kind : position->at[action.from].kind;
	const struct message *instead = near_alternatives(arena, legal, action);
	const struct message *rule = MESSAGE(
		arena, fault.rule, vc_cell_argument(arena, "cell", fault.cell),
		vc_cell_argument(arena, "from", action.from),
		vc_kind_argument(arena, "piece", kind), ARG_NUMBER("n", vc_kinds[kind].range),
		ARG_ORDERS("order", vc_action_text(arena, legal.items[0])));

	return vc_and_then(arena, rule,
			   instead ? instead : other_alternatives(arena, position, legal));
}
