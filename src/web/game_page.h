/* A game's page. Like a mail it is made from one reader's letter, and can show nothing else. */
#ifndef TURNPOST_WEB_GAME_PAGE_H
#define TURNPOST_WEB_GAME_PAGE_H

#include "table/past.h"
#include "web/frame.h"

/* How the reader's own seat stands. */
struct own_seat {
	bool is_awaited, is_ready, is_holding, is_absent;
	/* Or NULL. It runs down by itself, and so is kept out of the letter and its stamp. */
	const struct message *pool;
};

struct game_page {
	const struct letter *letter;
	struct frame frame;
	const char *part; /* "player", "master" or "watcher" */

	/* All the rest may be zero. These four are for the page that answers a form. */
	const struct letter *answer;
	const char *verdict; /* as verdict_name gives it */
	bool is_repeat;
	const json_t *draft; /* the fields to fill in again */

	struct strings clicks;    /* from which the game composes orders */
	bool has_lost_clicks;     /* the form had some that no longer lead anywhere */
	const bool *private_news; /* one for each piece of the letter's news */
	struct own_seat seat;
	bool only_looks;       /* there is no form, and the page does not watch for news */
	struct past_step step; /* for a page of the past, which only looks */
};

/* A pure function. Returns NULL if the letter's view or a template cannot be read. */
const char *game_page_html(struct arena *arena, const struct game_page *page);

/* Adds the page's answer to any page's values, for answer.html. Fails as game_page_html does. */
MUST_CHECK bool game_page_put_answer(struct arena *arena, json_t *values,
				     const struct game_page *page);

/* Changes when the page would, and so tells nothing that the page does not. */
const char *game_page_stamp(struct arena *arena, const struct letter *letter);

#endif
