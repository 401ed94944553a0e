/*
 * Collective Conflict: networks grow one structure of hexes, and each tries to surround the others'
 * Motherships. Only rules/ sees the state. The other folders work from a view, or from a board that
 * they are handed. C1 to C27 are the rulebook's numbers.
 */
#ifndef TURNPOST_GAMES_COLLECTIVE_COLLECTIVE_H
#define TURNPOST_GAMES_COLLECTIVE_COLLECTIVE_H

#include "games/api/game.h"

extern const struct game collective;

#endif
