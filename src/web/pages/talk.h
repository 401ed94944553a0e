/* The box of a conversation, which the game's page has too. */
#ifndef TURNPOST_WEB_PAGES_TALK_H
#define TURNPOST_WEB_PAGES_TALK_H

#include "web/game_page/game_page.h"
#include "web/pages/submission.h"

/* Whether the form came by one of the box's buttons. */
bool form_is_post(const struct exchange *exchange);

/*
 * Posts the form's text for the readers that its writer was shown, and gives the page what there
 * is to say of it. Fails for a form that lacks what our pages put in it.
 */
MUST_CHECK bool send_post(struct exchange *exchange, struct game_page *page, enum verdict *verdict);

#endif
