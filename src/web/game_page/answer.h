/*
 * The answer to a form, in the page's terms. Wording that was made for mail is replaced where the
 * catalogue has the message's id with ".on-page" added, or with ".by-button" if nothing was typed.
 */
#ifndef TURNPOST_WEB_GAME_PAGE_ANSWER_H
#define TURNPOST_WEB_GAME_PAGE_ANSWER_H

#include "web/game_page/game_page.h"

/* Adds it to any page's values, for answer.html. Fails as game_page_html does. */
MUST_CHECK bool game_page_put_answer(struct arena *arena, json_t *values,
				     const struct game_page *page);

/* The order that was refused, as it was sent; or NULL. */
const char *answer_faulty_order(const struct letter *answer);

#endif
