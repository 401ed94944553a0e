/*
 * The catalogue puts messages into words. It is every embedded file named en.po: msgid is the
 * message's id, and msgstr its wording with {name} for each argument. An entry with msgid_plural
 * has msgstr[0] for n = 1 and msgstr[1] for the rest. {Name} gives the argument a capital letter.
 */
#ifndef TURNPOST_BASE_CATALOGUE_H
#define TURNPOST_BASE_CATALOGUE_H

#include "base/message.h"

/* What the words depend on besides the message. */
struct reader {
	const char *zone;     /* NULL for UTC */
	struct strings nicks; /* by seat, from seat 1; a seat without one is "seat N" */
};

/*
 * The reader may be NULL. A missing id or argument shows in the result between CATALOGUE_GAP and
 * "⟧", so that tests can look for it. A NULL message gives "".
 */
NEVER_NULL const char *message_words(struct arena *arena, const struct message *message,
				     const struct reader *reader);

#define CATALOGUE_GAP "⟦"

bool catalogue_has(const char *id);

#endif
