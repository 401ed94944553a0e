/* How the bot judges a board. */
#ifndef TURNPOST_GAMES_NEUTRONIUM_APPRAISAL_H
#define TURNPOST_GAMES_NEUTRONIUM_APPRAISAL_H

#include "games/neutronium/board.h"

/* Roughly how many Nn the seat can expect to end the universe ahead of its rivals. */
double nt_appraise(const struct board *board, seat_t seat);

#endif
