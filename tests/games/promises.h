/* What must hold of any words and any orders, at any position of a random game. */
#ifndef TURNPOST_TESTS_GAMES_PROMISES_H
#define TURNPOST_TESTS_GAMES_PROMISES_H

#include "games/random_play.h"

const struct game_view *view_at(const struct played_position *position, viewer_t viewer);
seat_t any_seat(const struct played_position *position);

/* No gap, and no sentence that would read as an order if it were quoted back. */
void assert_well_worded(const struct played_position *position, const char *text);

/*
 * Returns whether `check` took the orders, having made sure that `apply` agrees. `scratch` is a
 * copy of the position's state, and is made afresh if the orders spoil it for the next.
 */
bool is_taken(const struct played_position *position, struct game_state **scratch, seat_t seat,
	      struct strings orders);

#endif
