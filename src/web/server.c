#include "web/server.h"

#include <errno.h>
#include <glib.h>
#include <microhttpd.h>
#include <netdb.h>
#include <string.h>
#include <unistd.h>

#include "base/counters.h"
#include "base/log.h"
#include "web/api/group_commit.h"
#include "web/http/connection_limit.h"
#include "web/http/download.h"
#include "web/routes.h"

/* A browser shows a refusal only if it could finish sending, so we read this far past the limit. */
#define DRAIN_BYTES (INT64_C(16) * 1024 * 1024)

/* The library also counts connections that the limit has dropped, until their threads end. */
#define CLOSING_CONNECTIONS 256

#define PAGE_POLICY                                                                                \
	"default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "                \
	"connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; "              \
	"frame-ancestors 'none'"

struct server {
	const struct site *site;
	struct commit_queue *commit_queue;
	struct MHD_Daemon *daemon;
	struct connection_limit *connection_limit;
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
	struct MHD_Response *reply =
		response.file_id ? download_open(exchange->site->service->pool, response.file_id,
						 response.size)
				 : MHD_create_response_from_buffer(
					   response.size ? response.size : strlen(response.body),
					   (void *)response.body, MHD_RESPMEM_MUST_COPY);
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
		.commit_queue = server->commit_queue,
		.connection = connection,
		.method = text_equal(method, "HEAD") ? "GET" : text_copy(arena, method),
		.path = text_clean(arena, path, strlen(path)),
		.body = {arena},
		.upload =
			upload_open(arena, connection, server->site->service->limits.message_bytes),
	};
	return exchange;
}

static enum MHD_Result answer(struct exchange *exchange)
{
	struct counted_connection *counted_connection =
		MHD_get_connection_info(exchange->connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)
			->socket_context;

	if (!connection_begin_service(counted_connection))
		return MHD_NO;

	if (exchange->upload)
		upload_finish(exchange->upload);

	struct response response = routes_answer(exchange);
	int64_t early_by = exchange->answer_at - g_get_monotonic_time();

	/* Anyone can ask for a delayed answer, so the delay must not hold a place. */
	connection_end_service(counted_connection);
	if (early_by > 0)
		g_usleep(early_by);
	counter_add(response.status >= MHD_HTTP_INTERNAL_SERVER_ERROR ? COUNTER_WEB_FAILED
		    : response.status >= MHD_HTTP_BAD_REQUEST         ? COUNTER_WEB_REFUSED
								      : COUNTER_WEB_ANSWERED);
	return send_response(exchange, response);
}

static void take_piece(struct exchange *exchange, const char *piece, size_t size)
{
	int64_t limit = exchange->site->service->limits.body_bytes;
	bool was_small = exchange->body_size <= limit;

	exchange->body_size += (int64_t)size;
	if (!exchange->upload) {
		if (exchange->body_size <= limit)
			buffer_add_bytes(&exchange->body, piece, size);
		return;
	}
	if (was_small && exchange->body_size > limit)
		routes_admit_large_upload(exchange);
	upload_add(exchange->upload, piece, size);
}

static int64_t most_read(const struct exchange *exchange)
{
	const struct limits *limits = &exchange->site->service->limits;

	return (exchange->upload ? limits->message_bytes : limits->body_bytes) + DRAIN_BYTES;
}

static enum MHD_Result handle(void *context, struct MHD_Connection *connection, const char *path,
			      const char *method, const char *version, const char *piece,
			      size_t *piece_size, void **kept)
{
	const struct server *server = context;
	struct exchange *exchange = *kept;
	int64_t promised;

	(void)version;
	if (!exchange) {
		*kept = exchange = open_exchange(server, connection, method, path);

		const char *length = exchange_header(exchange, "Content-Length");

		/* To answer on this first call would close the connection. */
		if (!length || text_number(length, 0, most_read(exchange), &promised))
			return MHD_YES;
		exchange->body_size = most_read(exchange);
		if (exchange->upload)
			upload_fail(exchange->upload, UPLOAD_TOO_LARGE);
	} else if (*piece_size) {
		take_piece(exchange, piece, *piece_size);
		*piece_size = 0;
		return exchange->body_size <= most_read(exchange) ? MHD_YES : MHD_NO;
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

static void note_connection(void *connection_limit, struct MHD_Connection *connection,
			    void **counted_connection, enum MHD_ConnectionNotificationCode what)
{
	if (what == MHD_CONNECTION_NOTIFY_STARTED)
		*counted_connection = connection_limit_admit(
			connection_limit,
			MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)
				->connect_fd);
	else
		connection_leave(*counted_connection);
}

struct server *server_start(const struct site *site, int listener)
{
	struct server *server = g_new(struct server, 1);

	*server = (struct server){site, commit_queue_new(),
				  .connection_limit = connection_limit_new(site->connections)};
	/* The library's own log stays off: it quotes URLs, and a URL can be a sign-in link. */
	server->daemon = MHD_start_daemon(
		MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL,
		NULL, handle, server, MHD_OPTION_LISTEN_SOCKET, listener,
		MHD_OPTION_CONNECTION_LIMIT, (unsigned)site->connections + CLOSING_CONNECTIONS,
		MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)site->idle_seconds,
		MHD_OPTION_NOTIFY_CONNECTION, note_connection, server->connection_limit,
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
	connection_limit_free(server->connection_limit);
	commit_queue_free(server->commit_queue);
	g_free(server);
}
