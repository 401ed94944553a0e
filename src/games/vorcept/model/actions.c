/* Lists the legal actions, fast enough for a search. faults.c must agree with it. */
#include "games/vorcept/model/action.h"

struct listing {
	const struct position *position;
	struct vc_action *items;
	size_t count;
};

static void add(struct listing *listing, struct vc_action action)
{
	listing->items[listing->count++] = action;
}

static bool can_be_shifted(struct square square)
{
	return square.seat && square.kind != BALOR;
}

static bool can_be_passed(struct square square, enum kind by)
{
	if (square.ground == PYLON || square.kind == BALOR)
		return false;
	return by != IMP || square.seat || square.ground == BLOCKED;
}

/* `tether` is the Lumena that the Gargoyle is tied to, if any. */
static void add_carries(struct listing *listing, cell_t from, cell_t to, int side, cell_t tether)
{
	const struct position *position = listing->position;

	for (cell_t target = vc_next(from, side); target != to; target = vc_next(target, side)) {
		if (!position->at[target].seat)
			continue;
		for (cell_t drop = vc_next(target, side); drop != to; drop = vc_next(drop, side))
			if (vc_is_open(position, drop) &&
			    (!tether || vc_distance(to, target == tether ? drop : tether) == 1))
				add(listing, (struct vc_action){CARRY, 0, from, to, target, drop});
	}
}

static void add_moves(struct listing *listing, cell_t from, int side, cell_t tether)
{
	const struct position *position = listing->position;
	enum kind kind = position->at[from].kind;
	cell_t to = from;

	for (int length = 1; length <= vc_kinds[kind].range; length++) {
		to = vc_next(to, side);
		if (position->at[to].ground == OUTSIDE)
			return;
		if (vc_is_open(position, to)) {
			if (!tether || vc_distance(to, tether) == 1)
				add(listing, (struct vc_action){MOVE, .from = from, .to = to});
			if (kind == GARGOYLE)
				add_carries(listing, from, to, side, tether);
		}
		if (!can_be_passed(position->at[to], kind))
			return;
	}
}

static void add_pull_or_push(struct listing *listing, cell_t from, int side)
{
	const struct position *position = listing->position;
	enum kind kind = position->at[from].kind;
	cell_t near = vc_next(from, side), far = vc_next(near, side);

	if (kind == LUMENA && vc_is_open(position, near) && can_be_shifted(position->at[far]))
		add(listing, (struct vc_action){PULL, .target = far});
	if (kind == IMP && can_be_shifted(position->at[near]) && vc_is_open(position, far))
		add(listing, (struct vc_action){PUSH_AWAY, .from = from, .target = near});
}

static void add_actions_of(struct listing *listing, cell_t cell)
{
	const struct position *position = listing->position;

	if (position->at[cell].seat != position->turn || cell == position->acted)
		return;

	cell_t tether = vc_is_tied(position, cell) ? position->leader[vc_opponent(position->turn)]
						   : NO_CELL;

	FOR_EACH_SIDE (side) {
		add_moves(listing, cell, side, tether);
		add_pull_or_push(listing, cell, side);
	}
}

static bool takes_a_newcomer(const struct position *position, cell_t cell)
{
	if (!vc_is_empty(position, cell))
		return false;
	return !position->is_pit ||
	       (!vc_pieces_round(position, cell, vc_opponent(position->turn)) &&
		!vc_is_by_pylon(position, cell));
}

static void add_summonses(struct listing *listing)
{
	const struct position *position = listing->position;
	bool reached[GRID] = {0};

	if (position->summoned)
		return;
	vc_mark_summoning_reach(position, reached);
	FOR_EACH_CELL (cell, position) {
		if (!reached[cell] || !takes_a_newcomer(position, cell))
			continue;
		FOR_EACH_RESERVE (kind, position)
			if (position->reserve[position->turn][kind])
				add(listing, (struct vc_action){SUMMON, kind, .to = cell});
	}
}

static void add_placings(struct listing *listing)
{
	const struct position *position = listing->position;

	FOR_EACH_CELL (cell, position) {
		struct vc_action action = {PLACE, vc_leader_kind(position), .to = cell};

		if (vc_is_empty(position, cell) && !vc_fault(position, action).rule)
			add(listing, action);
	}
}

size_t vc_list_actions(const struct position *position, struct vc_action *list)
{
	struct listing listing = {position, list};

	if (position->stage == PLACING)
		add_placings(&listing);
	if (position->stage == PLAYING) {
		FOR_EACH_CELL (cell, position)
			add_actions_of(&listing, cell);
		add_summonses(&listing);
	}
	return listing.count;
}

struct vc_actions vc_actions(struct arena *arena, const struct position *position)
{
	struct vc_action list[MAX_ACTIONS];
	size_t count = vc_list_actions(position, list);

	return (struct vc_actions){arena_copy(arena, list, count * sizeof *list), count};
}

static bool can_step(const struct position *position, cell_t cell)
{
	if (position->at[cell].seat != position->turn || cell == position->acted ||
	    vc_is_tied(position, cell))
		return false;
	FOR_EACH_SIDE (side)
		if (vc_is_open(position, vc_next(cell, side)))
			return true;
	return false;
}

bool vc_can_act(const struct position *position)
{
	struct vc_action list[MAX_ACTIONS];

	/* This is asked after every action, and nearly always some piece can simply step aside. */
	if (position->stage == PLAYING) {
		if (can_step(position, position->leader[position->turn]))
			return true;
		FOR_EACH_CELL (cell, position)
			if (can_step(position, cell))
				return true;
	}
	return vc_list_actions(position, list) > 0;
}
