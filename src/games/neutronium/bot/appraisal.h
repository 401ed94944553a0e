/* How the bot judges a board. */
#ifndef TURNPOST_GAMES_NEUTRONIUM_BOT_APPRAISAL_H
#define TURNPOST_GAMES_NEUTRONIUM_BOT_APPRAISAL_H

#include "games/neutronium/model/board.h"

/* Roughly how many Nn the seat can expect to end the universe ahead of its rivals. */
double nt_appraise(const struct nt_board *board, seat_t seat);

#endif
