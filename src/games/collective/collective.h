/*
 * Collective Conflict: networks grow one structure of hexes, and each tries to surround the others'
 * Motherships. The rules half is in rules/, with the header of the state. Every file in this folder
 * works from a view, or from a board that it is handed. C1 to C27 are the rulebook's numbers.
 */
#ifndef TURNPOST_GAMES_COLLECTIVE_COLLECTIVE_H
#define TURNPOST_GAMES_COLLECTIVE_COLLECTIVE_H

#include "games/game.h"

extern const struct game collective;

#endif
