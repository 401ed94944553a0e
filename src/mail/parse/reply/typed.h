/* Finds what a person newly typed in the text of a reply. */
#ifndef TURNPOST_MAIL_PARSE_REPLY_TYPED_H
#define TURNPOST_MAIL_PARSE_REPLY_TYPED_H

#include "base/text.h"

/* Clients break lines somewhere between these columns. */
#define NARROWEST_WRAP 70
#define WIDEST_WRAP 80

enum wrapping {
	WRAPPED_HARD, /* plain text, in which a client may have broken long lines */
	WRAPPED_NOT,  /* text from HTML or format=flowed */
};

/* Text that was made from HTML has these for what plain text cannot say. */
#define SIGN_OF_SIGNATURE "\ufffa" /* in each line of a client's box for the signature */
#define SIGN_OF_STRUCK_TEXT "\ufffb"
#define SIGN_OF_PICTURE "\ufffc"

struct typed_text {
	const char *text; /* with no blank line at either end; never NULL */
	/* These are left out, and their writer should be told. Each is the start of it, or NULL. */
	const char *after_end;
	const char *doubtful; /* taken for a quote or a signature, on weak signs */
	/* The last lines of each quote that text follows, after ">", and then that text's first
	 * line after "=". They may be our own mail's. */
	const char *answered;
	bool had_struck_text;
	size_t picture_signs;     /* in the whole text */
	LIST_OF(size_t) pictures; /* which of those, counted from 0, stand among the typed lines */
};

/* Takes text as text_clean leaves it. */
struct typed_text typed_text(struct arena *arena, struct strings order_words, const char *text,
			     enum wrapping wrapping);

#endif
