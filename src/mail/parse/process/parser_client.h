/* Asks a confined process, with none of our memory, to parse a message; see fork_server.h. */
#ifndef TURNPOST_MAIL_PARSE_PROCESS_PARSER_CLIENT_H
#define TURNPOST_MAIL_PARSE_PROCESS_PARSER_CLIENT_H

#include "mail/parse/process/protocol.h"

enum parser_outcome {
	JOB_ANSWERED,
	JOB_BROKE,   /* the message crashed it, or took too much time or memory */
	JOB_NOT_RUN, /* it could not start, or something else stopped it; this is logged */
};

/* Safe to call from many threads at once. */
MUST_CHECK enum parser_outcome parser_ask(struct arena *arena, const struct parse_request *request,
					  struct incoming *answer);

/* Ends each fork server that has been idle for this long. The next message starts another. */
void parser_stop_if_idle(double idle_seconds);

#endif
