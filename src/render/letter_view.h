/* The view that a letter holds. The caller finds the views of its game, so that render/ needs no
 * game. */
#ifndef TURNPOST_RENDER_LETTER_VIEW_H
#define TURNPOST_RENDER_LETTER_VIEW_H

#include "games/api/view.h"
#include "model/letter.h"

/* Returns NULL if `views` is NULL, or the letter has no view that they can read. */
const struct game_view *letter_read_view(struct arena *arena, const struct game_views *views,
					 const struct letter *letter);

#endif
