/* A game's page. Like a mail it is made from one reader's letter, and can show nothing else. */
#ifndef TURNPOST_WEB_GAME_PAGE_H
#define TURNPOST_WEB_GAME_PAGE_H

#include "base/letter.h"
#include "web/frame.h"

struct game_page {
	const struct letter *letter;
	struct frame frame;
	const char *part; /* "player", "master" or "watcher" */

	/* The rest is for the page that answers a form, and is otherwise zero. */
	const struct letter *answer;
	const char *verdict; /* as verdict_name gives it */
	bool is_repeat;
	const json_t *draft; /* the fields to fill in again */
};

/* A pure function. Returns NULL if the letter's view or a template cannot be read. */
const char *game_page_html(struct arena *arena, const struct game_page *page);

/* Changes when the page would, and so tells nothing that the page does not. */
const char *game_page_stamp(struct arena *arena, const struct letter *letter);

#endif
