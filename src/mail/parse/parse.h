/* All that the child process does with a message. */
#ifndef TURNPOST_MAIL_PARSE_PARSE_H
#define TURNPOST_MAIL_PARSE_PARSE_H

#include "mail/parse/process/protocol.h"

/* `order_words` are the words that start an order in any game. */
struct incoming parse_mail(struct arena *arena, struct strings order_words,
			   const struct parse_request *request);

#endif
