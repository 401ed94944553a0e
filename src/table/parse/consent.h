/* Reads a yes or a no, as people type them. */
#ifndef TURNPOST_TABLE_PARSE_CONSENT_H
#define TURNPOST_TABLE_PARSE_CONSENT_H

#include "base/arena.h"

enum consent {
	CONSENT_UNSAID,
	CONSENT_GIVEN,
	CONSENT_MILD, /* "ok" or a thumb, which may only mean that the mail was read */
	CONSENT_DENIED,
};

/* "No, thanks" is a no, and "No idea" is not. Nor is "Да ладно" or "Yes, if I must" a yes. */
enum consent consent_in(struct arena *arena, const char *line);

#endif
