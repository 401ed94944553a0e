/* Asks a process with limits, and none of our memory, to parse a message; see nursery.h. */
#ifndef TURNPOST_MAIL_IN_PARSE_CHILD_H
#define TURNPOST_MAIL_IN_PARSE_CHILD_H

#include "mail/in/parse/protocol.h"

enum child_outcome {
	CHILD_ANSWERED,
	CHILD_BROKE,   /* the message crashed it, or took too much time or memory */
	CHILD_NOT_RUN, /* it could not start, or something else stopped it; this is logged */
};

/* Safe to call from many threads at once. */
MUST_CHECK enum child_outcome child_ask(struct arena *arena, const struct parse_request *request,
					struct incoming *answer);

/* Ends the nursery if it has been idle for this long. The next message starts another. */
void child_rest(double idle_seconds);

#endif
