/* What becomes of one stored message. */
#ifndef TURNPOST_MAIL_IN_JUDGE_H
#define TURNPOST_MAIL_IN_JUDGE_H

#include "mail/in/incoming.h"
#include "store/inbox.h"
#include "table/service.h"

/* Parses it, which needs no transaction. Fails only if the parser could not be run. */
MUST_CHECK bool judge_read(struct visit *visit, const struct inbox_row *row,
			   struct incoming *incoming);

/* Acts on it and marks it as judged, if the visit then commits. Returns a word for the log. */
const char *judge_settle(struct visit *visit, const struct inbox_row *row,
			 const struct incoming *incoming);

#endif
