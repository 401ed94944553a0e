/* Makes a whole MIME message, in text and HTML, from one letter. */
#ifndef TURNPOST_MAIL_OUT_COMPOSE_H
#define TURNPOST_MAIL_OUT_COMPOSE_H

#include "store/outbox.h"
#include "table/service.h"

/*
 * Returns the message with CRLF line ends and 7-bit content, the same for every attempt at one
 * row. Returns NULL after logging why not. It needs no database, and any thread may call it.
 */
const char *mail_compose(struct arena *arena, const struct service *service,
			 const struct outbox_row *row);

/* The outbox token in one of our Message-IDs, or NULL if it is not ours. */
const char *message_id_token(struct arena *arena, const char *message_id);

#endif
