#include "games/game.h"
#include "games/lastjump/lastjump.h"
#include "games/neutronium/neutronium.h"

const struct game *const games[] = {&lastjump, &neutronium,
#include "games/vorcept/vorcept.h"

				    const struct game *const games[] = {
					    &lastjump,
					    &vorcept,
					    &pit,
					    NULL,
				    };
