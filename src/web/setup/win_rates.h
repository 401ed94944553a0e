/* Bots play a draft, for a few seconds, and their wins are counted. */
#ifndef TURNPOST_WEB_SETUP_WIN_RATES_H
#define TURNPOST_WEB_SETUP_WIN_RATES_H

#include "web/setup/draft.h"

/* The caller must have its turn in work_queue.h. */
void win_rates_put(const struct setup_draft *draft, const struct game_setup *setup, json_t *values);

#endif
