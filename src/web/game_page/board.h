/* What a game's page takes straight from the view: pictures, whose turn it is, and the draft. */
#ifndef TURNPOST_WEB_GAME_PAGE_BOARD_H
#define TURNPOST_WEB_GAME_PAGE_BOARD_H

#include "web/game_page/game_page.h"

/*
 * Adds these to the values, as far as they apply. A picture is {above, svg, below, title,
 * has_long_key, has_secret_shapes}.
 *
 *     picture, more_pictures     the position, as the draft would leave it, and the others
 *     opening_picture            in a replay, whose `picture` is of the phase's end
 *     in_turns, composes, turn
 *     draft {clicks, prompt, notes, warnings, orders, shown_orders,
 *            spots, buttons: [{name, label}]}
 */
void board_put(struct arena *arena, json_t *values, const struct game_page *page);

#endif
