/* A message taken apart. Only mime.c calls GMime, and only in the child process. */
#ifndef TURNPOST_MAIL_IN_PARSE_MIME_H
#define TURNPOST_MAIL_IN_PARSE_MIME_H

#include "base/facts.h"
#include "mail/in/parse/typed.h"

/* One way to read the body: the parts that a client shows, one after another. */
struct mime_body {
	const char *text;
	enum wrapping wrapping;
};

struct mime {
	struct facts headers; /* in order, repeats kept; names in lower case; values unfolded */
	const char *from;     /* in lower case; NULL unless there is exactly one address */
	const char *message_id, *subject;
	int64_t date;
	struct mime_body plain, rich; /* taking the plain or the HTML side of each alternative */
	struct strings types;         /* of every part outside attached messages, in lower case */
	struct facts attachments;     /* the names and texts of the first attached text files */
	const char *status;           /* the text of the delivery status parts */
	const char *enclosed;         /* the headers of attached messages, and attached text */
};

/* Fails for what is not mail, and for parts nested too deep. Texts in it are never NULL. */
MUST_CHECK bool mime_read(struct arena *arena, struct strings order_words, const char *bytes,
			  size_t size, struct mime *mime);

/* The topmost header of this name, or NULL. */
const char *mime_header(const struct mime *mime, const char *name);

#endif
