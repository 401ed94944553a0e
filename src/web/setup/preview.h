/* What a draft would come to: its mistakes, its size and pace, and each role's first mail. */
#ifndef TURNPOST_WEB_SETUP_PREVIEW_H
#define TURNPOST_WEB_SETUP_PREVIEW_H

#include "base/time/instant.h"
#include "web/setup/draft.h"

/*
 * Needs no database. Returns whether bots could play the draft, and then `setup` has it with the
 * number of players that was picked.
 */
bool preview_put(const struct setup_draft *draft, json_t *values, instant_t now,
		 struct game_setup *setup);

#endif
