/* Any game whose turns a person or a program adjudicates. doc/games/campaign.md has the rules. */
#ifndef TURNPOST_GAMES_CAMPAIGN_CAMPAIGN_H
#define TURNPOST_GAMES_CAMPAIGN_CAMPAIGN_H

#include "games/api/game.h"

extern const struct game campaign;

#endif
