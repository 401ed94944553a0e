/* The ballots of a set-up. */
#ifndef TURNPOST_GAMES_MAFIA_RULES_SETUP_BALLOTS_H
#define TURNPOST_GAMES_MAFIA_RULES_SETUP_BALLOTS_H

#include "games/mafia/rules/setup/values.h"

/* Reads a [ballot] section. The roles and phases must have been read. */
void mf_read_ballot(const struct source *source, int index);

/* The phases that a ballot or an ability names. With only one, it need not be named. */
set_t mf_read_phases(const struct source *source);

#endif
