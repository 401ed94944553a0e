/* Where a unit can go: C10 to C13, and C19. */
#ifndef TURNPOST_GAMES_COLLECTIVE_MODEL_REACH_H
#define TURNPOST_GAMES_COLLECTIVE_MODEL_REACH_H

#include "games/collective/model/map.h"

/*
 * Finds where the site's top unit could end a MOVE or MULTIJUMP, if it is free to move at all.
 * The map is left as it was.
 */
void cc_reach(const struct cc_board *board, struct map *map, int start, enum verb verb,
	      struct site_set *ends);

#endif
