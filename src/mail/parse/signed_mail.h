/* Takes a mail's text out of its sender's signature. The signature is not checked. */
#ifndef TURNPOST_MAIL_PARSE_SIGNED_MAIL_H
#define TURNPOST_MAIL_PARSE_SIGNED_MAIL_H

#include <gmime/gmime.h>

#include "base/text.h"

/* The text without the armour of an inline OpenPGP signature. */
NEVER_NULL const char *pgp_unwrap(struct arena *arena, const char *text);

/* The part that an opaque S/MIME signature holds, which the arena owns; else the part itself. */
GMimeObject *smime_unwrap(struct arena *arena, GMimeObject *part);

#endif
