/* The LMTP server: a thread for each connection. */
#ifndef TURNPOST_MAIL_LMTP_LMTP_H
#define TURNPOST_MAIL_LMTP_LMTP_H

#include "mail/lmtp/socket.h"
#include "table/core/service.h"

struct lmtp_server {
	const struct service *service;
	struct lmtp_place place;
	int listening;
	size_t max_connections;
	double timeout; /* for one command, or one whole message */
};

/* The body of a thread. It takes a struct lmtp_server, and closes its socket at the end. */
void lmtp_run(void *context, int stop);

#endif
