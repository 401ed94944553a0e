/*
 * Last Jump: hidden cyborgs sabotage a ship that is on the run. Only rules/ sees the state. The
 * other folders work from a view, or from its public part, the board.
 */
#ifndef TURNPOST_GAMES_LASTJUMP_LASTJUMP_H
#define TURNPOST_GAMES_LASTJUMP_LASTJUMP_H

#include "games/api/game.h"

extern const struct game lastjump;

#endif
