/*
 * Armour carries numbers and hex through mail as [[LABEL:FIELD:FIELD]]. Within the brackets only
 * letters, digits and colons count, in any letter case, so wrapping and quote marks do no harm.
 */
#ifndef TURNPOST_PROOF_ARMOUR_H
#define TURNPOST_PROOF_ARMOUR_H

#include "base/text.h"

/* `content` is the label and the fields, with colons between. Long fields are cut into lines. */
const char *armour_write(struct arena *arena, const char *content);

/* The content of each piece of armour with this label. One that is never closed has no fields. */
struct strings armour_find(struct arena *arena, const char *text, const char *label);

/* Enough hex digits of a hash that nobody can find two with the same start. */
#define BRIEF_HASH_LENGTH 40

/*
 * A server's proof in one line, for the text of a mail: no signature, and only the start of its
 * hash. NULL for the server's key, which the first head fixes too.
 */
const char *armour_brief(struct arena *arena, const char *armour);

/* Fails unless the text, which may be NULL, is hex for exactly this many bytes. */
MUST_CHECK bool hex_read(const char *hex, void *bytes, size_t size);

#endif
