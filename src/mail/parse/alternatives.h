/* A mail has its text twice, plain and as HTML. This chooses which to believe. */
#ifndef TURNPOST_MAIL_PARSE_ALTERNATIVES_H
#define TURNPOST_MAIL_PARSE_ALTERNATIVES_H

#include "mail/parse/mime.h"
#include "mail/parse/reply/verbatim.h"

struct typed_text alternatives_read(struct arena *arena, struct strings order_words,
				    const struct mime *mime);

struct verbatim_text alternatives_read_verbatim(struct arena *arena, const struct mime *mime);

#endif
