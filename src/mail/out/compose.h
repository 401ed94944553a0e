/* Makes a whole MIME message, in text and HTML, from one letter. */
#ifndef TURNPOST_MAIL_OUT_COMPOSE_H
#define TURNPOST_MAIL_OUT_COMPOSE_H

#include "mail/out/enclosures.h"
#include "store/mail/outbox.h"
#include "table/core/service.h"

/*
 * Returns the message with CRLF line ends and 7-bit content, the same for every attempt at one
 * row. Returns NULL after logging why not. It asks the database only for files.
 */
const char *mail_compose(struct arena *arena, const struct service *service,
			 const struct outbox_row *row, struct enclosing *enclosing);

#endif
