/* Reads which mail of ours a delivery report is about, and what became of it. */
#ifndef TURNPOST_MAIL_PARSE_BOUNCE_H
#define TURNPOST_MAIL_PARSE_BOUNCE_H

#include "mail/parse/incoming.h"
#include "mail/parse/mime.h"

/* Fills the bounce's fields. `service` is our address in lower case, or NULL. */
void bounce_read(struct arena *arena, const struct mime *mime, const char *service,
		 struct incoming *incoming);

#endif
