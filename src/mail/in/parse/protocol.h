/*
 * What passes between incoming_read and its child. The child reads a line of JSON and then the
 * message. It writes PARSER_READY once its limits are set, and then its answer in JSON.
 */
#ifndef TURNPOST_MAIL_IN_PARSE_PROTOCOL_H
#define TURNPOST_MAIL_IN_PARSE_PROTOCOL_H

#include "mail/in/incoming.h"

#define PARSER_SUBCOMMAND "mail-parse"
#define PARSER_READY "ready\n"

struct parse_request {
	struct raw_mail raw;
	struct incoming_settings settings;
	bool headers_only;
};

/* The line that goes before the message, with its line end. */
const char *request_write(struct arena *arena, const struct parse_request *request);
/* The request borrows the input, which ends in a NUL. */
MUST_CHECK bool request_read(struct arena *arena, const char *input, size_t size,
			     struct parse_request *request);

const char *answer_write(struct arena *arena, const struct incoming *incoming);
MUST_CHECK bool answer_read(struct arena *arena, const char *text, struct incoming *incoming);

/* In hex. Carriage returns, and line ends at the very end, make no difference. */
const char *body_hash(struct arena *arena, const char *bytes, size_t size);

#endif
