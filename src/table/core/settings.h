/* The options that every game has, such as its period. A table keeps their values as `settings`. */
#ifndef TURNPOST_TABLE_CORE_SETTINGS_H
#define TURNPOST_TABLE_CORE_SETTINGS_H

#include "games/api/game.h"
#include "model/options.h"

/* Each of these switches on a part of the platform; see table_offers. */
#define DICE_SETTING "dice"
#define ALLIANCES_SETTING "alliances"
#define NEWSPAPER_SETTING "newspaper"

#define ANONYMOUS_SETTING "anonymous"
#define PRESS_SETTING "press"

/* How much the players may say to each other. Each allows all that those before it do. */
enum press {
	PRESS_OFF,
	PRESS_PUBLIC,
	PRESS_PRIVATE,
	PRESS_UNSIGNED,
};

extern const struct option_spec table_options[];

/* The value of a setting such as `dice`: the master's, or else the game's own, or else NULL. */
const char *settings_choice(struct arena *arena, const struct game *game,
			    const struct facts *settings, const char *name);
enum press settings_press(struct arena *arena, const struct game *game,
			  const struct facts *settings);
bool settings_are_anonymous(struct arena *arena, const struct game *game,
			    const struct facts *settings);

/* Each seat's thinking time for the whole game, in seconds; 0 for no limit. */
int64_t settings_pool(const struct facts *settings, enum timing timing);

#endif
