#include "games/game.h"
#include "games/lastjump/lastjump.h"

const struct game *const games[] = {
	&lastjump,
	NULL,
};
