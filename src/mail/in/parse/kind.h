/* Tells a person from a machine. */
#ifndef TURNPOST_MAIL_IN_PARSE_KIND_H
#define TURNPOST_MAIL_IN_PARSE_KIND_H

#include "mail/in/incoming.h"
#include "mail/in/parse/mime.h"

/* `sender` is the envelope's, or NULL. `typed` is the text without its quotes. */
enum incoming_kind kind_of_letter(struct arena *arena, struct strings order_words,
				  const struct mime *mime, const char *sender, const char *typed);

#endif
