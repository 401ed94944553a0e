#include "games/collective/model/pieces.h"

const struct kind_terms cc_kinds[KINDS] = {
	[MOTHERSHIP] = {"mothership", "collective.kind.mothership", 'M', 1, TRANSFER},
	[DECOY] = {"decoy", "collective.kind.decoy", 'D', 1, TRANSFER},
	[SHIP] = {"ship", "collective.kind.ship", 'O', 0, TRANSFER},
	[SPRINTER] = {"sprinter", "collective.kind.sprinter", 'S', 3, EMP},
	[CLIMBER] = {"climber", "collective.kind.climber", 'A', 2, GRAPPLE},
	[WEAVER] = {"weaver", "collective.kind.weaver", 'W', 2, MAKE_CLONE},
	[JUMPER] = {"jumper", "collective.kind.jumper", 'J', 3, MULTIJUMP},
	[CLONE] = {"clone", "collective.kind.clone", 'C'},
	[WRECK] = {"wreck", "collective.kind.wreck", '#'},
};

struct cc_action cc_public_action(struct cc_action action)
{
	if (action.verb == PLACE)
		action.kind = cc_public_kind(action.kind);
	if (action.verb == TRANSFER)
		return (struct cc_action){TRANSFER, SHIP, action.from, .to = action.to,
					  .adds_ship = action.adds_ship};
	return action;
}

bool cc_same_action(const struct cc_action *one, const struct cc_action *other)
{
	return one->verb == other->verb && one->kind == other->kind &&
	       hex_equal(one->from, other->from) && hex_equal(one->target, other->target) &&
	       one->level == other->level && hex_equal(one->to, other->to) &&
	       one->adds_ship == other->adds_ship && one->moves_mind == other->moves_mind;
}

bool cc_cells_have(struct cells cells, struct hex cell)
{
	FOR_EACH (each, cells)
		if (hex_equal(*each, cell))
			return true;
	return false;
}

void cc_cells_add(struct arena *arena, struct cells *cells, struct hex cell)
{
	size_t at = cells->count;

	if (cc_cells_have(*cells, cell))
		return;
	PUSH(arena, *cells, cell);
	for (; at > 0 && hex_is_lower(cell, cells->items[at - 1]); at--)
		cells->items[at] = cells->items[at - 1];
	cells->items[at] = cell;
}
