/* Hands one message to an SMTP server. */
#ifndef TURNPOST_MAIL_OUT_SMTP_H
#define TURNPOST_MAIL_OUT_SMTP_H

#include "mail/net/connection.h"
#include "mail/out/delivery.h"

struct envelope {
	const char *sender, *recipient;
	const char *message; /* with CRLF line ends */
};

struct delivery smtp_send(struct arena *arena, struct connection *connection,
			  const struct account *account, const struct envelope *envelope);

#endif
