/* Tells the files that a person attached from those that their client added. */
#ifndef TURNPOST_MAIL_PARSE_ATTACHED_H
#define TURNPOST_MAIL_PARSE_ATTACHED_H

#include "mail/parse/incoming.h"
#include "mail/parse/mime.h"

/* Sets the message's `files` and `withheld`. */
void attached_sort(struct arena *arena, const struct mime *mime, const struct typed_text *typed,
		   struct incoming *incoming);

#endif
