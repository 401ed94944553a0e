/* The game's options, and the set-up that they come to. */
#ifndef TURNPOST_GAMES_MAFIA_RULES_SETUP_OPTIONS_H
#define TURNPOST_GAMES_MAFIA_RULES_SETUP_OPTIONS_H

#include "games/api/game.h"
#include "games/mafia/rules/setup/setup.h"

extern const struct option_spec mf_options[];

/* Returns NULL, or what is wrong. */
const struct message *mf_read_options(struct arena *arena, const struct game_setup *game_setup,
				      struct mf_setup **setup);

#endif
