/* The abilities, roles and teams of a set-up. Each function relies on those above it. */
#ifndef TURNPOST_GAMES_MAFIA_RULES_SETUP_ROLES_H
#define TURNPOST_GAMES_MAFIA_RULES_SETUP_ROLES_H

#include "games/mafia/rules/setup/values.h"

void mf_read_ability(const struct source *source, int index);
void mf_read_role(const struct source *source, int index);
void mf_read_knowledge(const struct source *source, int index);
void mf_read_team(const struct source *source, int index);
void mf_check_ability_is_held(const struct source *source, int index);

#endif
