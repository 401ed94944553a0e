#include "web/server.h"

#include <errno.h>
#include <glib.h>
#include <microhttpd.h>
#include <netdb.h>
#include <string.h>
#include <unistd.h>

#include "base/log.h"
#include "base/tally.h"
#include "web/convoy.h"
#include "web/crowd.h"
#include "web/routes.h"

/* A browser shows a refusal only if it could finish sending, so we read this far past the limit. */
#define DRAIN_BYTES (INT64_C(16) * 1024 * 1024)

/* The library also counts connections that the crowd has dropped, until their threads end. */
#define CLOSING_CONNECTIONS 256

#define PAGE_POLICY                                                                                \
	"default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "                \
	"connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; "              \
	"frame-ancestors 'none'"

struct server {
	const struct site *site;
	struct road *road;
	struct MHD_Daemon *daemon;
	struct crowd *crowd;
};

int server_listen(const char *address, int port)
{
	struct addrinfo hints = {.ai_flags = AI_PASSIVE, .ai_socktype = SOCK_STREAM}, *found;
	char service[16];
	int on = 1;

	g_snprintf(service, sizeof service, "%d", port);
	if (getaddrinfo(address, service, &hints, &found) != 0) {
		errno = EADDRNOTAVAIL;
		return -1;
	}

	int listener = socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
	bool listens = listener >= 0 &&
		       setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
		       bind(listener, found->ai_addr, found->ai_addrlen) == 0 &&
		       listen(listener, SOMAXCONN) == 0;
	int cause = errno;

	freeaddrinfo(found);
	if (!listens && listener >= 0)
		close(listener);
	errno = cause;
	return listens ? listener : -1;
}

int server_port(int listener)
{
	union {
		struct sockaddr_in6 six;
		struct sockaddr_in four;
		struct sockaddr any;
	} address = {0};
	socklen_t size = sizeof address;

	if (getsockname(listener, &address.any, &size) != 0)
		return 0;
	return ntohs(address.any.sa_family == AF_INET6 ? address.six.sin6_port
						       : address.four.sin_port);
}

const char *server_url(struct arena *arena, const char *address, int port)
{
	if (text_equal(address, "0.0.0.0") || text_equal(address, "::"))
		address = "localhost";
	return text_format(arena, strchr(address, ':') ? "http://[%s]:%d" : "http://%s:%d", address,
			   port);
}

static enum MHD_Result send_response(const struct exchange *exchange, struct response response)
{
	const struct fact headers[] = {
		{"Content-Type", response.type},
		{"Cache-Control", response.is_public ? "max-age=300" : "no-store"},
		{"Content-Security-Policy", response.policy ? response.policy : PAGE_POLICY},
		{"Referrer-Policy", "no-referrer"},
		{"X-Content-Type-Options", "nosniff"},
		{"Cross-Origin-Resource-Policy", "same-origin"},
		{"X-Robots-Tag", "noindex"},
	};
	struct MHD_Response *reply = MHD_create_response_from_buffer(
		strlen(response.body), (void *)response.body, MHD_RESPMEM_MUST_COPY);
	bool whole = reply != NULL;

	for (size_t i = 0; i < COUNT_OF(headers) && whole; i++)
		whole = MHD_add_response_header(reply, headers[i].key, headers[i].value);
	FOR_EACH (header, exchange->headers)
		whole = whole && MHD_add_response_header(reply, header->key, header->value);

	enum MHD_Result result =
		whole ? MHD_queue_response(exchange->connection, response.status, reply) : MHD_NO;

	if (reply)
		MHD_destroy_response(reply);
	return result;
}

static struct exchange *open_exchange(const struct server *server,
				      struct MHD_Connection *connection, const char *method,
				      const char *path)
{
	struct arena *arena = arena_new();
	struct exchange *exchange = NEW(arena, struct exchange);

	*exchange = (struct exchange){
		.arena = arena,
		.site = server->site,
		.road = server->road,
		.connection = connection,
		.method = text_equal(method, "HEAD") ? "GET" : text_copy(arena, method),
		.path = text_clean(arena, path, strlen(path)),
		.body = {arena},
	};
	return exchange;
}

static enum MHD_Result answer(struct exchange *exchange)
{
	struct guest *guest =
		MHD_get_connection_info(exchange->connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)
			->socket_context;

	if (!guest_begin_service(guest))
		return MHD_NO;

	struct response response = routes_answer(exchange);
	int64_t early_by = exchange->answer_at - g_get_monotonic_time();

	/* Anyone can ask for a delayed answer, so the delay must not hold a place. */
	guest_end_service(guest);
	if (early_by > 0)
		g_usleep(early_by);
	tally_add(response.status >= MHD_HTTP_INTERNAL_SERVER_ERROR ? TALLY_WEB_FAILED
		  : response.status >= MHD_HTTP_BAD_REQUEST         ? TALLY_WEB_REFUSED
								    : TALLY_WEB_ANSWERED);
	return send_response(exchange, response);
}

static enum MHD_Result handle(void *context, struct MHD_Connection *connection, const char *path,
			      const char *method, const char *version, const char *piece,
			      size_t *piece_size, void **kept)
{
	const struct server *server = context;
	struct exchange *exchange = *kept;
	int64_t limit = server->site->service->limits.body_bytes, promised;

	(void)version;
	if (!exchange) {
		*kept = exchange = open_exchange(server, connection, method, path);

		const char *length = exchange_header(exchange, "Content-Length");

		/* To answer on this first call would close the connection. */
		if (!length || text_number(length, 0, limit + DRAIN_BYTES, &promised))
			return MHD_YES;
		exchange->body_size = limit + 1;
	} else if (*piece_size) {
		exchange->body_size += (int64_t)*piece_size;
		if (exchange->body_size <= limit)
			buffer_add_bytes(&exchange->body, piece, *piece_size);
		*piece_size = 0;
		return exchange->body_size <= limit + DRAIN_BYTES ? MHD_YES : MHD_NO;
	}
	return answer(exchange);
}

static void close_exchange(void *context, struct MHD_Connection *connection, void **kept,
			   enum MHD_RequestTerminationCode why)
{
	struct exchange *exchange = *kept;

	(void)context;
	(void)connection;
	(void)why;
	if (exchange)
		arena_free(exchange->arena);
	*kept = NULL;
}

static void note_connection(void *crowd, struct MHD_Connection *connection, void **guest,
			    enum MHD_ConnectionNotificationCode what)
{
	if (what == MHD_CONNECTION_NOTIFY_STARTED)
		*guest = crowd_admit(crowd, MHD_get_connection_info(
						    connection, MHD_CONNECTION_INFO_CONNECTION_FD)
						    ->connect_fd);
	else
		guest_leave(*guest);
}

struct server *server_start(const struct site *site, int listener)
{
	struct server *server = g_new(struct server, 1);

	*server = (struct server){site, road_new(), .crowd = crowd_new(site->connections)};
	/* The library's own log stays off: it quotes URLs, and a URL can be a sign-in link. */
	server->daemon = MHD_start_daemon(
		MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL,
		NULL, handle, server, MHD_OPTION_LISTEN_SOCKET, listener,
		MHD_OPTION_CONNECTION_LIMIT, (unsigned)site->connections + CLOSING_CONNECTIONS,
		MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)site->idle_seconds,
		MHD_OPTION_NOTIFY_CONNECTION, note_connection, server->crowd,
		MHD_OPTION_NOTIFY_COMPLETED, close_exchange, NULL, MHD_OPTION_END);
	if (server->daemon)
		return server;
	log_error("cannot start the web server: %m");
	server_stop(server);
	return NULL;
}

void server_stop(struct server *server)
{
	if (!server)
		return;
	if (server->daemon)
		MHD_stop_daemon(server->daemon);
	crowd_free(server->crowd);
	road_free(server->road);
	g_free(server);
}
