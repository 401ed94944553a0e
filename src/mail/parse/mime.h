/* A message taken apart. GMime reads it, and only in the child process. */
#ifndef TURNPOST_MAIL_PARSE_MIME_H
#define TURNPOST_MAIL_PARSE_MIME_H

#include "files/attachment.h"
#include "mail/parse/reply/typed.h"
#include "model/facts.h"

/* One way to read the body: the parts that a client shows, one after another. */
struct mime_body {
	const char *text;
	enum wrapping wrapping;
	const char *html;        /* the source of those that are HTML */
	struct strings pictures; /* as html_to_text gives them */
};

/* A part that is not text for the body. Its name may be NULL, and is as the sender gave it. */
struct mime_file {
	struct attachment file; /* an attached message has no bytes */
	const char *type;       /* in lower case */
	const char *content_id; /* or NULL */
	bool is_marked_attached;
};

NAMED_LIST(mime_files, struct mime_file);

struct mime {
	struct facts headers; /* in order, repeats kept; names in lower case; values unfolded */
	const char *from;     /* in lower case; NULL unless there is exactly one address */
	const char *message_id, *subject;
	int64_t date;
	struct mime_body plain, rich; /* taking the plain or the HTML side of each alternative */
	struct strings types;         /* of every part outside attached messages, in lower case */
	struct mime_files files;
	bool has_reaction;    /* a part is marked as one, and is left out of the texts */
	const char *status;   /* the text of the delivery status parts */
	const char *enclosed; /* the headers of attached messages, and attached text */
};

/* Fails for what is not mail, and for parts nested too deep. Texts in it are never NULL. */
MUST_CHECK bool mime_read(struct arena *arena, struct strings order_words, const char *bytes,
			  size_t size, struct mime *mime);

/* The topmost header of this name, or NULL. */
const char *mime_header(const struct mime *mime, const char *name);

#endif
