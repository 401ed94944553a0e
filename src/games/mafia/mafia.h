/* Mafia: any game of secret roles and ballots that a moderator's set-up describes. */
#ifndef TURNPOST_GAMES_MAFIA_MAFIA_H
#define TURNPOST_GAMES_MAFIA_MAFIA_H

#include "games/game.h"

extern const struct game mafia;

#endif
