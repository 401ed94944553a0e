#include "games/collective/collective.h"
#include "games/game.h"
#include "games/lastjump/lastjump.h"
#include "games/mafia/mafia.h"
#include "games/neutronium/neutronium.h"
#include "games/vorcept/vorcept.h"

const struct game *const games[] = {
	&lastjump, &vorcept, &pit, &collective, &mafia, &neutronium, NULL,
};
