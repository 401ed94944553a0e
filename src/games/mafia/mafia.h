/*
 * Mafia: any game of secret roles and ballots that a moderator's set-up describes. Only rules/ sees
 * the state and the set-up. The other folders work from a view.
 */
#ifndef TURNPOST_GAMES_MAFIA_MAFIA_H
#define TURNPOST_GAMES_MAFIA_MAFIA_H

#include "games/api/game.h"

extern const struct game mafia;

#endif
