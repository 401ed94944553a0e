/*
 * The open connections. When there are too many, the one that has kept us waiting longest makes
 * room. That needs neither a client's address, which a proxy hides, nor a time-out, which a
 * trickle of bytes defeats. Any thread may call these.
 */
#ifndef TURNPOST_WEB_HTTP_CONNECTION_LIMIT_H
#define TURNPOST_WEB_HTTP_CONNECTION_LIMIT_H

#include <stdbool.h>
#include <stdint.h>

struct connection_limit;
struct counted_connection;

struct connection_limit *connection_limit_new(int64_t room);
void connection_limit_free(struct connection_limit *connection_limit);

/* The socket must stay open until connection_leave. If all others are being served, it is shut
 * down. */
struct counted_connection *connection_limit_admit(struct connection_limit *connection_limit,
						  int socket);
void connection_leave(struct counted_connection *counted_connection);

/* Between these a connection waits for us, and keeps its place. The first fails if that is lost. */
bool connection_begin_service(struct counted_connection *counted_connection);
void connection_end_service(struct counted_connection *counted_connection);

#endif
