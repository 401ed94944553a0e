/* Finds what a person newly typed in the text of a reply. */
#ifndef TURNPOST_MAIL_IN_PARSE_TYPED_H
#define TURNPOST_MAIL_IN_PARSE_TYPED_H

#include "base/text.h"

/* Clients break lines somewhere between these columns. */
#define NARROWEST_WRAP 70
#define WIDEST_WRAP 80

enum wrapping {
	WRAPPED_HARD, /* plain text, in which a client may have broken long lines */
	WRAPPED_NOT,  /* text from HTML or format=flowed */
};

/* Takes text as text_clean leaves it. The result has no blank line at either end. */
NEVER_NULL const char *typed_text(struct arena *arena, struct strings order_words, const char *text,
				  enum wrapping wrapping);

#endif
