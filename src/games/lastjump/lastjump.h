/*
 * Last Jump: hidden cyborgs sabotage a ship that is on the run. The rules half is in
 * rules/, with the header of the state. Every file in this folder works from a view or the board.
 */
#ifndef TURNPOST_GAMES_LASTJUMP_LASTJUMP_H
#define TURNPOST_GAMES_LASTJUMP_LASTJUMP_H

#include "games/game.h"

extern const struct game lastjump;

#endif
