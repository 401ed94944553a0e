#include "games/collective/model/actions.h"

#include "games/collective/model/reach.h"

#define MOTHERSHIP_FROM_MOVE 10 /* C5 */
#define ANCHORS_BY_A_RIVAL 3    /* C7 */

struct listing {
	struct arena *arena; /* NULL when only counting */
	const struct cc_board *board;
	seat_t seat;
	struct cc_actions actions;
	bool has_unit, activated;
	struct site_set joints, open; /* open for placing */
	struct map map;
};

const char *cc_kind_fault(const struct cc_board *board, seat_t seat, enum kind kind)
{
	const struct network *network = &board->networks[seat];
	int move = network->moves + 1;

	if (kind == SHIP || kind >= RESERVE_KINDS)
		return "collective.refuse.kind";
	if (!network->reserve[kind])
		return "collective.refuse.none-left";
	if (!cc_is_ship(kind) && move >= SHIP_BY_MOVE && !cc_ships_on_table(board, seat))
		return "collective.refuse.ship-due";
	if (kind != MOTHERSHIP && move >= MOTHERSHIP_FROM_MOVE && network->reserve[MOTHERSHIP])
		return "collective.refuse.mothership-due";
	if (kind == DECOY && cc_has_all_decoys(board, seat))
		return "collective.refuse.decoys";
	return cc_has_room(board) ? NULL : "collective.refuse.full";
}

/* C6 and C7. */
static const char *site_fault(const struct map *map, seat_t seat, int site, bool has_unit,
			      bool activated)
{
	int occupied = 0, anchors = 0, rivals = 0;

	if (map->sites[site].height)
		return "collective.refuse.occupied";
	for (int side = 0; side < HEX_SIDES; side++) {
		const struct unit *top = cc_beside(map, site, side)->top;

		if (!top)
			continue;
		occupied++;
		anchors += top->owner == seat && !top->paralysed;
		rivals += top->owner && top->owner != seat;
	}
	if (!has_unit)
		return occupied && occupied < HEX_SIDES ? NULL : "collective.refuse.first-unit";
	if (!anchors)
		return "collective.refuse.no-anchor";
	return activated && rivals && anchors < ANCHORS_BY_A_RIVAL ? "collective.refuse.by-rival"
								   : NULL;
}

static bool has_unit(const struct cc_board *board, seat_t seat)
{
	FOR_EACH_UNIT (unit, board)
		if (unit->owner == seat)
			return true;
	return false;
}

const char *cc_site_fault(const struct cc_board *board, const struct map *map, seat_t seat,
			  int site)
{
	return site_fault(map, seat, site, has_unit(board, seat), cc_ships_on_table(board, seat));
}

static void add(struct listing *listing, struct cc_action action)
{
	if (listing->arena)
		PUSH(listing->arena, listing->actions, action);
	else
		listing->actions.count++;
}

static void add_to_each(struct listing *listing, struct cc_action action,
			const struct site_set *sites)
{
	for (int site = 1; site < listing->map.count; site++)
		if (sites->has[site]) {
			action.to = listing->map.sites[site].cell;
			add(listing, action);
		}
}

static void add_to_each_gap(struct listing *listing, struct cc_action action, int site)
{
	for (int side = 0; side < HEX_SIDES; side++)
		if (!cc_beside(&listing->map, site, side)->height) {
			action.to = hex_neighbour(action.from, side);
			add(listing, action);
		}
}

static void add_placements(struct listing *listing)
{
	for (int site = 1; site < listing->map.count; site++)
		listing->open.has[site] = !site_fault(&listing->map, listing->seat, site,
						      listing->has_unit, listing->activated);
	for (enum kind kind = 0; kind < RESERVE_KINDS; kind++) {
		if (cc_kind_fault(listing->board, listing->seat, kind))
			continue;
		if (!listing->board->unit_count)
			add(listing, (struct cc_action){PLACE, kind});
		add_to_each(listing, (struct cc_action){PLACE, kind}, &listing->open);
	}
}

static void add_moves(struct listing *listing, int site, enum verb verb)
{
	struct site_set ends;

	if (cc_is_pinned(&listing->map, &listing->joints, site))
		return;
	cc_reach(listing->board, &listing->map, site, verb, &ends);
	add_to_each(listing, (struct cc_action){verb, .from = listing->map.sites[site].cell},
		    &ends);
}

static void add_pulses(struct listing *listing, struct cc_action action)
{
	const struct unit *previous = NULL;

	FOR_EACH_UNIT (unit, listing->board) {
		if (!unit->owner || unit->owner == listing->seat ||
		    (previous && hex_equal(previous->cell, unit->cell)))
			continue;
		previous = unit;
		action.target = unit->cell;
		add(listing, action);
	}
}

static void add_grapples(struct listing *listing, struct cc_action action, int site)
{
	for (int side = 0; side < HEX_SIDES; side++) {
		int other = listing->map.sites[site].next[side];
		const struct site *stack = &listing->map.sites[other];

		if (cc_is_pinned(&listing->map, &listing->joints, other))
			continue;
		action.target = stack->cell;
		for (action.level = 1; action.level <= stack->height; action.level++)
			if (stack->top[action.level - stack->height].kind != WRECK)
				add_to_each_gap(listing, action, site);
	}
}

static void add_minds(struct listing *listing, struct cc_action action)
{
	add(listing, action);
	if (listing->board->networks[listing->seat].reserve[MOTHERSHIP])
		return;
	action.moves_mind = true;
	FOR_EACH_UNIT (unit, listing->board)
		if (unit->owner == listing->seat && unit->kind == DECOY) {
			action.target = unit->cell;
			add(listing, action);
		}
	action.target = action.to;
	if (action.adds_ship)
		add(listing, action);
}

static void add_transfers(struct listing *listing, struct cc_action action)
{
	add_minds(listing, action);
	if (cc_has_all_decoys(listing->board, listing->seat) || !cc_has_room(listing->board))
		return;
	action.adds_ship = true;
	for (int site = 1; site < listing->map.count; site++)
		if (listing->open.has[site]) {
			action.to = listing->map.sites[site].cell;
			add_minds(listing, action);
		}
}

static void add_powers(struct listing *listing, int site)
{
	const struct unit *unit = listing->map.sites[site].top;
	struct cc_action action = {cc_kinds[unit->kind].power, .from = unit->cell};

	switch (action.verb) {
	case EMP:
		add_pulses(listing, action);
		break;
	case MAKE_CLONE:
		if (cc_has_room(listing->board))
			add_to_each_gap(listing, action, site);
		break;
	case MULTIJUMP:
		add_moves(listing, site, MULTIJUMP);
		break;
	case GRAPPLE:
		add_grapples(listing, action, site);
		break;
	case TRANSFER:
		add_transfers(listing, action);
		break;
	default:
		break;
	}
}

/* Without an arena it stops early, and only its count means anything. */
static struct cc_actions list(struct arena *arena, const struct cc_board *board, seat_t seat)
{
	/* Zeroing its map would cost more than the listing. */
	struct listing listing;

	listing.arena = arena;
	listing.board = board;
	listing.seat = seat;
	listing.actions = (struct cc_actions){0};
	listing.has_unit = has_unit(board, seat);
	listing.activated = cc_ships_on_table(board, seat);
	cc_map(board, &listing.map);
	add_placements(&listing);
	if (!listing.activated)
		return listing.actions;
	cc_find_joints(&listing.map, &listing.joints);
	for (int site = 1; site < listing.map.first_empty; site++) {
		const struct unit *unit = listing.map.sites[site].top;

		if (!arena && listing.actions.count)
			break;
		if (unit->owner != seat || unit->paralysed || unit->trapped)
			continue;
		add_moves(&listing, site, MOVE);
		if (unit->power)
			add_powers(&listing, site);
	}
	return listing.actions;
}

struct cc_actions cc_actions(struct arena *arena, const struct cc_board *board, seat_t seat)
{
	return list(arena, board, seat);
}

bool cc_can_act(const struct cc_board *board, seat_t seat)
{
	return list(NULL, board, seat).count > 0;
}
