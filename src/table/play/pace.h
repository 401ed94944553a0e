/* Whether a game's hour and weekdays for deadlines go with the lengths of its phases. */
#ifndef TURNPOST_TABLE_PLAY_PACE_H
#define TURNPOST_TABLE_PLAY_PACE_H

#include "games/api/outline.h"

/* `settings` are the platform's options. Returns NULL, or why the game could not keep to them all.
 */
MUST_CHECK const struct message *pace_check(struct arena *arena, const struct outline *outline,
					    const struct facts *settings);

#endif
