/* Cells and kinds as the arguments of messages. */
#ifndef TURNPOST_GAMES_COLLECTIVE_SHOW_PHRASES_H
#define TURNPOST_GAMES_COLLECTIVE_SHOW_PHRASES_H

#include "games/collective/orders/notation.h"

#define ARG_CELL(arena, name, cell) ARG_TEXT(name, cc_spell_cell(arena, cell))
#define ARG_CELLS(arena, cells) ARG_TEXT("cells", cc_spell_cells(arena, cells))
#define ARG_KIND(arena, kind) ARG_MESSAGE("kind", MESSAGE(arena, cc_kinds[kind].name))

/* Set apart by dots, since each has a comma of its own. */
const char *cc_spell_cells(struct arena *arena, struct cells cells);

/*
 * The aims of those actions that share the verb of the pattern and its unit, if it has one. An aim
 * is the cell that a player thinks of first: what a power strikes, or where a unit goes.
 */
struct cells cc_aims_like(struct arena *arena, struct cc_actions actions,
			  const struct cc_action *pattern);

#endif
