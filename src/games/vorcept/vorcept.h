/*
 * Vorcept and its Pit rules: two games on one engine. Nothing in them is hidden, so the state is
 * a `struct duel` and a view is a copy of it.
 */
#ifndef TURNPOST_GAMES_VORCEPT_VORCEPT_H
#define TURNPOST_GAMES_VORCEPT_VORCEPT_H

#include "games/api/game.h"

extern const struct game vorcept, pit;

#endif
