/* How many players a set-up takes, and how long its phases last. */
#ifndef TURNPOST_GAMES_MAFIA_RULES_BUILDER_OUTLINE_H
#define TURNPOST_GAMES_MAFIA_RULES_BUILDER_OUTLINE_H

#include "games/api/outline.h"

void mf_outline(struct arena *arena, const struct game_setup *game_setup, struct outline *outline);

#endif
