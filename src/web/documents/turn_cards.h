/* What the page of an adjudicated game adds: the latest reports, the sheet, and the box for it. */
#ifndef TURNPOST_WEB_DOCUMENTS_TURN_CARDS_H
#define TURNPOST_WEB_DOCUMENTS_TURN_CARDS_H

#include "table/request/request.h"
#include "web/http/exchange.h"

/* What became of the box of the form that the page answers. */
enum box_outcome {
	BOX_NOT_SENT,
	BOX_REFUSED,
	BOX_TAKEN,
};

/* Values with only a `stamp` so far. NULL in any other game. */
json_t *turn_cards_open(const struct exchange *exchange);
/* Adds the rest, unless they are NULL. What the form's box held stays, until it is taken. */
void turn_cards_put(const struct exchange *exchange, json_t *values, enum box_outcome outcome);

/* The value of the button that sends the box. */
#define SHEET_BUTTON "sheet"

/* Fills in the request for a button of these cards. Fails for any other, or for a broken form. */
MUST_CHECK bool turn_cards_read(const struct exchange *exchange, const char *button,
				struct request *request);

#endif
