/* The demo's player and their games. Failures are logged. */
#ifndef TURNPOST_CLI_DEMO_DEMO_GAME_H
#define TURNPOST_CLI_DEMO_DEMO_GAME_H

#include "daemon/service_dir.h"
#include "games/api/game.h"
#include "web/http/site.h"

#define DEMO_PLAYER "you@demo.invalid"
#define DEMO_MAILBOX "turnpost@demo.invalid"

/* The context of a `struct demo`. */
struct demo_context {
	const struct service_dir *service_dir;
	const struct game *game;
};

/* Makes the small engine that is compiled in the service's only one. */
MUST_CHECK bool demo_install_engine(struct service_dir *service_dir);

/* Gives the demo its player and its game master. Fails for a database that real people are in. */
MUST_CHECK bool demo_enrol(const struct service_dir *service_dir, struct demo *demo);

/* Both return the game's name, or NULL. The second starts one only if none is running. */
const char *demo_start_game(const struct demo *demo, struct arena *arena);
const char *demo_resume_game(const struct demo *demo, struct arena *arena);

#endif
