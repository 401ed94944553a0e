/* Completes a set-up from the library. */
#ifndef TURNPOST_GAMES_MAFIA_RULES_SETUP_EXPAND_H
#define TURNPOST_GAMES_MAFIA_RULES_SETUP_EXPAND_H

#include "games/mafia/rules/setup/setup.h"

/*
 * Leaves in the ini just the sections that the game has, each with all its settings. It decides
 * whether resolution is natural, and gives the set-up the variants of any cast.
 */
void mf_expand(struct ini *ini, struct mf_setup *setup);

#endif
