#include "web/http/client_address.h"

#include <arpa/inet.h>
#include <limits.h>
#include <string.h>

#define IPV6_BITS 128
#define IPV4_BITS 32
/* One household or server has at least this network, and can use any address in it. */
#define IPV6_CLIENT_BITS 64

bool network_read(struct arena *arena, const char *text, struct network *network)
{
	const char *slash = strchrnul(text, '/'), *address = text_slice(arena, text, slash - text);
	bool is_ipv6 = strchr(address, ':') != NULL;
	int64_t width = is_ipv6 ? IPV6_BITS : IPV4_BITS, bits = width;

	if (*slash && !text_number(slash + 1, 0, width, &bits))
		return false;
	network->bits = (int)(IPV6_BITS - width + bits);
	return inet_pton(AF_INET6, is_ipv6 ? address : text_format(arena, "::ffff:%s", address),
			 &network->address) == 1;
}

static bool network_has(const struct network *network, const struct in6_addr *address)
{
	const uint8_t *ours = network->address.s6_addr, *theirs = address->s6_addr;
	int whole = network->bits / CHAR_BIT, rest = network->bits % CHAR_BIT;

	return memcmp(ours, theirs, whole) == 0 &&
	       (!rest || (ours[whole] ^ theirs[whole]) >> (CHAR_BIT - rest) == 0);
}

static bool is_proxy(struct networks proxies, const struct in6_addr *address)
{
	FOR_EACH (proxy, proxies)
		if (network_has(proxy, address))
			return true;
	return false;
}

const char *client_address(struct arena *arena, struct networks proxies, const char *peer,
			   const char *forwarded)
{
	struct strings hops = text_split(arena, forwarded, ',');
	struct network hop;

	PUSH(arena, hops, peer);
	/* Each proxy appends whom it heard from, so a client can forge only what stands before. */
	while (hops.count && network_read(arena, text_trim(arena, hops.items[--hops.count]), &hop))
		if (!is_proxy(proxies, &hop.address))
			return text_hex(arena, &hop.address,
					(IN6_IS_ADDR_V4MAPPED(&hop.address) ? IPV6_BITS
									    : IPV6_CLIENT_BITS) /
						CHAR_BIT);
	return NULL;
}
