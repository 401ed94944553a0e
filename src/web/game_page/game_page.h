/* A game's page. Like a mail it is made from one reader's letter, and can show nothing else. */
#ifndef TURNPOST_WEB_GAME_PAGE_GAME_PAGE_H
#define TURNPOST_WEB_GAME_PAGE_GAME_PAGE_H

#include "table/letters/past.h"
#include "web/http/layout.h"

/* How the reader's own seat stands. */
struct own_seat {
	bool is_awaited, is_ready, is_holding, is_absent;
	/* Or NULL. It runs down by itself, and so is kept out of the letter and its stamp. */
	const struct message *pool;
	bool is_waiting; /* it has joined, and does not play yet */
	bool is_out;
	bool has_part_of_sheet;
};

struct game_page {
	const struct letter *letter;
	struct frame frame;
	const char *part; /* "player", "master" or "watcher" */

	/* All the rest may be zero. These seven are for the page that answers a form. */
	const struct letter *answer;
	const char *verdict; /* as verdict_name gives it */
	bool is_repeat;
	bool answers_button; /* and not typed text */
	bool answers_post;   /* so the answer stands by the chat's box */
	bool offers_as_text; /* the post was held for a secret order */
	const json_t *draft; /* the fields to fill in again */

	struct strings clicks;    /* from which the game composes orders */
	bool has_lost_clicks;     /* the form had some that no longer lead anywhere */
	const bool *private_news; /* one for each piece of the letter's news */
	bool news_is_cut;
	json_t *chat;      /* the values of web/chat/chat.h */
	json_t *documents; /* those of web/documents/turn_cards.h, or NULL */
	json_t *ranking;   /* those of web/pages/ranking_form.h, or NULL */
	struct own_seat seat;
	bool reveals_all;      /* the game is over, and its secrets and record are open */
	bool only_looks;       /* there is no form, and the page does not watch for news */
	struct past_step step; /* for a page of the past, which only looks */
};

/* A pure function. Returns NULL if the letter's view or a template cannot be read. */
const char *game_page_html(struct arena *arena, const struct game_page *page);

/* Changes when the page would, and so tells nothing that the page does not. */
const char *game_page_stamp(struct arena *arena, const struct game_page *page);

#endif
