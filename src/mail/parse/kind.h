/* Tells a person from a machine. */
#ifndef TURNPOST_MAIL_PARSE_KIND_H
#define TURNPOST_MAIL_PARSE_KIND_H

#include "mail/parse/incoming.h"
#include "mail/parse/mime.h"

/*
 * `sender` is the envelope's, or NULL. `typed` is the text without its quotes.
 * Sets `may_be_automatic` for a reply that is worded like a machine's.
 */
enum incoming_kind kind_of_letter(struct arena *arena, struct strings order_words,
				  const struct mime *mime, const char *sender, const char *typed,
				  bool *may_be_automatic);

#endif
