/* How good a position is for a seat, as a bot judges it. */
#ifndef TURNPOST_GAMES_COLLECTIVE_APPRAISAL_H
#define TURNPOST_GAMES_COLLECTIVE_APPRAISAL_H

#include "games/collective/board.h"

/* It treats a rival's ships alike, since which is the Mothership is only ever a guess. */
int cc_appraise(const struct board *board, seat_t seat);

#endif
