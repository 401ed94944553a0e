#include "games/collective/show/phrases.h"

const char *cc_spell_cells(struct arena *arena, struct cells cells)
{
	struct strings names = {0};

	FOR_EACH (cell, cells)
		PUSH(arena, names, cc_spell_cell(arena, *cell));
	return strings_join(arena, names, " · ");
}

static struct hex aim_of(const struct cc_action *action)
{
	return cc_strikes(action->verb) ? action->target : action->to;
}

struct cells cc_aims_like(struct arena *arena, struct cc_actions actions,
			  const struct cc_action *pattern)
{
	struct cells aims = {0};

	FOR_EACH (action, actions)
		if (action->verb == pattern->verb && hex_equal(action->from, pattern->from) &&
		    (action->verb != TRANSFER || action->adds_ship))
			cc_cells_add(arena, &aims, aim_of(action));
	return aims;
}
