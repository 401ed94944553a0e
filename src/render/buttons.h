/* Chooses the orders that a mail offers as buttons. */
#ifndef TURNPOST_RENDER_BUTTONS_H
#define TURNPOST_RENDER_BUTTONS_H

#include "games/api/view.h"

/*
 * Canonical orders. A blank with few values gets a button for each of them, so that no one value is
 * the easy one to tap. A move that cannot be taken back is offered only beside all the others.
 */
struct strings buttons_of_menus(struct arena *arena, const struct game_views *views,
				struct menus menus);

#endif
