/* Where a request comes from, as seen through the operator's reverse proxies. */
#ifndef TURNPOST_WEB_HTTP_CLIENT_ADDRESS_H
#define TURNPOST_WEB_HTTP_CLIENT_ADDRESS_H

#include <netinet/in.h>

#include "base/text.h"

/* An IPv4 network is held in its IPv6 form. */
struct network {
	struct in6_addr address;
	int bits;
};

NAMED_LIST(networks, struct network);

/* Reads an address, or a network such as 10.0.0.0/8. */
MUST_CHECK bool network_read(struct arena *arena, const char *text, struct network *network);

/*
 * A name that all of one client's addresses share. `forwarded` is X-Forwarded-For, of which only
 * what a trusted proxy added is believed. Returns NULL if the proxies name no client.
 */
const char *client_address(struct arena *arena, struct networks proxies, const char *peer,
			   const char *forwarded);

#endif
