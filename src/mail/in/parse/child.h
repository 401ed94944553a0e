/* The process in which a message is parsed: the running program, started again under limits. */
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

/* The child calls this on itself. */
MUST_CHECK bool child_set_limits(void);

#endif
