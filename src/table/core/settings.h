/* The options that every game has, such as its period. A table keeps their values as `settings`. */
#ifndef TURNPOST_TABLE_CORE_SETTINGS_H
#define TURNPOST_TABLE_CORE_SETTINGS_H

#include "games/api/view.h"
#include "model/options.h"

/* Each of these switches on a part of the platform; see table_offers. */
#define DICE_SETTING "dice"
#define ALLIANCES_SETTING "alliances"
#define NEWSPAPER_SETTING "newspaper"

extern const struct option_spec table_options[];

/* Each seat's thinking time for the whole game, in seconds; 0 for no limit. */
int64_t settings_pool(const struct facts *settings, enum timing timing);

#endif
