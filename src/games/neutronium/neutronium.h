/*
 * Neutronium: Parallel Wars, a campaign of universes. Only rules/ sees the state. model/ carries
 * out the sheets that it is handed: the real ones for rules/, and imagined ones for a bot or a
 * plan. Comments name rules by their numbers in doc/games/neutronium.md.
 */
#ifndef TURNPOST_GAMES_NEUTRONIUM_NEUTRONIUM_H
#define TURNPOST_GAMES_NEUTRONIUM_NEUTRONIUM_H

#include "games/api/game.h"

extern const struct game neutronium;

#endif
