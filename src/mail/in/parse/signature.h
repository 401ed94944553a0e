/* What a client or an employer adds after the typed text. */
#ifndef TURNPOST_MAIL_IN_PARSE_SIGNATURE_H
#define TURNPOST_MAIL_IN_PARSE_SIGNATURE_H

#include "mail/in/parse/lines.h"

/* Drops signatures and legal footers. Call it once the quotes have been dropped. */
void signatures_drop(struct lines *lines);

#endif
