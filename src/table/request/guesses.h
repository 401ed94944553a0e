/* Orders that are likely but not certain, and the one question that a yes answers. */
#ifndef TURNPOST_TABLE_REQUEST_GUESSES_H
#define TURNPOST_TABLE_REQUEST_GUESSES_H

#include "table/parse/message.h"
#include "table/request/request.h"

/* Why orders wait for a yes. */
enum doubt {
	DOUBT_NONE,
	DOUBT_WORDING,
	DOUBT_PHASE,  /* they answer an earlier phase's mail */
	DOUBT_SENDER, /* their mail had no key */
};

struct guess {
	enum doubt doubt;
	struct strings orders; /* canonical, and legal now */
	const char *typed;     /* their first line, as it was written */
};

/* Keeps the orders for the open phase, and makes the context's answer ask about them. */
void guess_ask(struct command_context *context, const struct request *request,
	       const struct guess *guess);

/* Whether the seat has given other orders since the question was asked. */
bool guess_is_overtaken(struct transaction *transaction, const struct question *question);

#endif
