/* Turns the bytes of a text part into UTF-8, whatever its label claims. */
#ifndef TURNPOST_MAIL_IN_PARSE_CHARSET_H
#define TURNPOST_MAIL_IN_PARSE_CHARSET_H

#include "base/text.h"

/* The label is an iconv name, or NULL. The result is as text_clean leaves it. */
NEVER_NULL const char *charset_decode(struct arena *arena, const char *bytes, size_t size,
				      const char *label);

#endif
