/* How good a position is for a seat, as a bot judges it. */
#ifndef TURNPOST_GAMES_COLLECTIVE_BOT_APPRAISAL_H
#define TURNPOST_GAMES_COLLECTIVE_BOT_APPRAISAL_H

#include "games/collective/model/board.h"

/* It treats a rival's ships alike, since which is the Mothership is only ever a guess. */
int cc_appraise(const struct cc_board *board, seat_t seat);

#endif
