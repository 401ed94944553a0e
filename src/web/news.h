/* The news and talk on a game's page. */
#ifndef TURNPOST_WEB_NEWS_H
#define TURNPOST_WEB_NEWS_H

#include "web/game_page.h"

/*
 * Sorts the `news` of letter_wording into `open_news` and `private_news`. The second is for a page
 * that has `folds_secrets`, since even the length of private news can tell a role.
 */
void news_put(struct arena *arena, json_t *values, const json_t *news,
	      const struct game_page *page);

#endif
