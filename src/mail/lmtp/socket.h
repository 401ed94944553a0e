/* Where LMTP is heard. It has no login, so only this machine may reach it. */
#ifndef TURNPOST_MAIL_LMTP_SOCKET_H
#define TURNPOST_MAIL_LMTP_SOCKET_H

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "base/text.h"

struct lmtp_place {
	union {
		struct sockaddr any;
		struct sockaddr_in four;
		struct sockaddr_in6 six;
		struct sockaddr_un local;
	} address;
	socklen_t size;
};

/*
 * Reads PORT, HOST:PORT or unix:PATH, where a relative path is under the folder. Returns NULL, or
 * what is wrong.
 */
MUST_CHECK const char *lmtp_place_read(struct arena *arena, const char *text, const char *folder,
				       struct lmtp_place *place);

/* Returns a listening socket, or -1 with the cause in errno. */
int lmtp_place_listen(const struct lmtp_place *place);
void lmtp_place_close(const struct lmtp_place *place, int listening);

/* Whether some program is listening there now. */
bool lmtp_place_is_taken(const struct lmtp_place *place);

#endif
