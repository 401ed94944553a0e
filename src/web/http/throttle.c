#include "web/http/throttle.h"

#include <glib.h>
#include <inttypes.h>
#include <netdb.h>
#include <string.h>

#include "i18n/time_text.h"
#include "web/http/cookies.h"
#include "web/http/held_form.h"

/* A proxy may add a header of its own, and not extend the client's. */
static enum MHD_Result gather_forwarded(void *hops, enum MHD_ValueKind kind, const char *name,
					const char *value)
{
	(void)kind;
	if (value && g_ascii_strcasecmp(name, "X-Forwarded-For") == 0)
		buffer_format(hops, ",%s", value);
	return MHD_YES;
}

/* Hashed, as are credentials, so that nobody can choose names that collide in the table. */
static const char *address_of(const struct exchange *exchange)
{
	const struct sockaddr *peer =
		MHD_get_connection_info(exchange->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
			->client_addr;
	struct buffer forwarded = {exchange->arena};
	char host[NI_MAXHOST] = "";

	getnameinfo(peer,
		    peer->sa_family == AF_INET6 ? sizeof(struct sockaddr_in6)
						: sizeof(struct sockaddr_in),
		    host, sizeof host, NULL, 0, NI_NUMERICHOST);
	MHD_get_connection_values(exchange->connection, MHD_HEADER_KIND, gather_forwarded,
				  &forwarded);

	const char *address = client_address(exchange->arena, exchange->site->proxies, host,
					     buffer_text(&forwarded));

	return stamp_of(exchange->arena, address ? address : "");
}

static const char *name_of_credential(const struct exchange *exchange, const char *credential)
{
	return stamp_of(exchange->arena, text_format(exchange->arena, "credential %s", credential));
}

struct charge throttle_charge(const struct exchange *exchange)
{
	struct rate_limit *limit = exchange->site->requests;
	const char *shown =
		exchange->is_api ? exchange_bearer(exchange) : cookies_session(exchange);
	const char *client = shown ? name_of_credential(exchange, shown) : NULL;
	struct charge charge = {0};

	/* A page needs a score of static files, and they cost next to nothing. */
	if (!limit || text_starts(exchange->path, "/static/"))
		return charge;
	if (!client || !rate_limit_knows(limit, client))
		client = charge.address = address_of(exchange);
	charge.wait = rate_limit_take(limit, client, g_get_monotonic_time());
	return charge;
}

void throttle_settle(const struct exchange *exchange, struct charge charge)
{
	struct rate_limit *limit = exchange->site->requests;

	if (charge.address && exchange->credential &&
	    !rate_limit_take(limit, name_of_credential(exchange, exchange->credential),
			     g_get_monotonic_time()))
		rate_limit_refund(limit, charge.address);
}

int64_t throttle_link(const struct exchange *exchange)
{
	return rate_limit_take(exchange->site->links, address_of(exchange), g_get_monotonic_time());
}

struct response respond_too_many(struct exchange *exchange, int64_t wait, bool has_form)
{
	struct arena *arena = exchange->arena;
	const struct message *reason =
		MESSAGE(arena, "web.too-many", ARG_LIST("wait", duration_parts(arena, wait)));

	facts_set(arena, &exchange->headers, "Retry-After", text_format(arena, "%" PRId64, wait));
	if (has_form && cookies_form_may_be_ours(exchange))
		return respond_held(exchange, MHD_HTTP_TOO_MANY_REQUESTS, reason);
	return respond_problem(exchange, MHD_HTTP_TOO_MANY_REQUESTS, reason);
}
