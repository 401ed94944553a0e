/* What a client or an employer adds after the typed text. */
#ifndef TURNPOST_MAIL_PARSE_REPLY_SIGNATURE_H
#define TURNPOST_MAIL_PARSE_REPLY_SIGNATURE_H

#include "mail/parse/reply/lines.h"

/* Drops signatures and legal footers. Call it once the quotes have been dropped. */
void signatures_drop(struct lines *lines);

/* The same, but only for what a client or a server has surely added at the end of a section. */
void signatures_drop_added(struct lines *lines);

#endif
