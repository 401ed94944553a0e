#include "games/game.h"
#include "games/lastjump/lastjump.h"
#include "games/neutronium/neutronium.h"

const struct game *const games[] = {
	&lastjump,
	&neutronium,
	NULL,
};
