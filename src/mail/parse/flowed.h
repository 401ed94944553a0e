/* Undoes the soft line breaks of format=flowed (RFC 3676). */
#ifndef TURNPOST_MAIL_PARSE_FLOWED_H
#define TURNPOST_MAIL_PARSE_FLOWED_H

#include "base/text.h"

NEVER_NULL const char *flowed_unwrap(struct arena *arena, struct strings order_words,
				     const char *text, bool delete_space);

#endif
