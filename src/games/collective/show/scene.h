/* The part of the endless table that a picture or a diagram shows. */
#ifndef TURNPOST_GAMES_COLLECTIVE_SHOW_SCENE_H
#define TURNPOST_GAMES_COLLECTIVE_SHOW_SCENE_H

#include "games/collective/model/board.h"

/*
 * The structure, the empty cells round it, and the markers, traps and latest moves near it. A
 * marker that the structure has left far behind is only listed in words.
 */
struct cells cc_scene(struct arena *arena, const struct cc_board *board);

/* The board as a bystander may see it on its viewer's screen; itself, if that hides nothing. */
const struct cc_board *cc_without_secrets(struct arena *arena, const struct cc_board *board);

bool cc_has_marker(const struct cc_board *board, struct hex cell);
/* The owner of a trap that this board shows on the cell, or 0. */
seat_t cc_trapper(const struct cc_board *board, struct hex cell);

#endif
