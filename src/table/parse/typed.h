/* Small things that are done with a typed line. */
#ifndef TURNPOST_TABLE_PARSE_TYPED_H
#define TURNPOST_TABLE_PARSE_TYPED_H

#include "i18n/message.h"

#define MAX_QUOTED 120

/* Typed text made fit to quote back: short, and with no key or mark in it. */
const char *typed_quote(struct arena *arena, const char *typed);

/* Puts the line at fault before the reason. */
const struct message *typed_refusal(struct arena *arena, const char *typed,
				    const struct message *reason);

/* The first word of a line, evened out as in an order; "" if it has none. */
const char *typed_first_word(struct arena *arena, const char *line);
/* What follows the first word, and its colon if it has one. */
const char *typed_after_word(const char *text);

#endif
