/* Playing a turn on a board, in the order of C26. */
#ifndef TURNPOST_GAMES_COLLECTIVE_MODEL_TURN_H
#define TURNPOST_GAMES_COLLECTIVE_MODEL_TURN_H

#include "games/api/game.h"
#include "games/collective/model/board.h"

struct cc_turn {
	struct cc_board *board;
	struct arena *arena;
	struct events *events; /* NULL in a bot's search, which then needs no arena */
};

#define TELL(turn, ...) EVENTS_TELL((turn)->arena, (turn)->events, __VA_ARGS__)

/* Carries out a legal action of the seat in turn, with its trap and marker. */
void cc_perform(const struct cc_turn *turn, const struct cc_action *action);

/* The rest of the turn, after an action or none: falls, counts, the winner and wrecks. */
void cc_end_turn(const struct cc_turn *turn);

/* Goes on to the next seat that can act, through the ends of rounds and skipped turns. */
void cc_pass_on(const struct cc_turn *turn, const struct chance *chance);

/* C23. */
void cc_fall(struct cc_board *board, seat_t seat);
/* C24 and C25. */
void cc_settle(const struct cc_turn *turn);

#endif
