/* The page of the new-game form. */
#ifndef TURNPOST_WEB_SETUP_FORM_PAGE_H
#define TURNPOST_WEB_SETUP_FORM_PAGE_H

#include "web/http/exchange.h"
#include "web/setup/draft.h"

/* It ends the transaction. With no trouble to tell, it first carries out the draft's edit. */
struct response form_page_show(struct exchange *exchange, struct setup_draft *draft,
			       unsigned status, const struct message *trouble);

#endif
