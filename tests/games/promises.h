/* What must hold of any words and any orders, wherever a tour stops. */
#ifndef TURNPOST_TESTS_GAMES_PROMISES_H
#define TURNPOST_TESTS_GAMES_PROMISES_H

#include "games/tour.h"

const struct game_view *view_at(const struct stop *stop, viewer_t viewer);
seat_t any_seat(const struct stop *stop);

/* No gap, and no sentence that would read as an order if it were quoted back. */
void assert_well_worded(const struct stop *stop, const char *text);

/*
 * Returns whether `check` took the orders, having made sure that `apply` agrees. `scratch` is a
 * copy of the stop's state, and is made afresh if the orders spoil it for the next.
 */
bool is_taken(const struct stop *stop, struct game_state **scratch, seat_t seat,
	      struct strings orders);

#endif
