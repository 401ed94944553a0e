#include <glib.h>
#include <poll.h>
#include <stdio.h>

#include "store/query.h"

#define RECONNECT_SECONDS 2.0

struct listener {
	struct pool *pool;
	enum channel channel;
	PGconn *connection;
};

struct listener *listener_new(struct pool *pool, enum channel channel)
{
	struct listener *listener = g_new0(struct listener, 1);

	listener->pool = pool;
	listener->channel = channel;
	return listener;
}

static void hang_up(struct listener *listener)
{
	PQfinish(listener->connection);
	listener->connection = NULL;
}

void listener_free(struct listener *listener)
{
	hang_up(listener);
	g_free(listener);
}

static bool start_listening(struct listener *listener)
{
	char command[64];

	listener->connection = pool_connect(listener->pool);
	if (!listener->connection)
		return false;
	snprintf(command, sizeof command, "LISTEN %s", channel_name(listener->channel));

	PGresult *result = PQexec(listener->connection, command);

	if (PQresultStatus(result) != PGRES_COMMAND_OK)
		hang_up(listener);
	PQclear(result);
	return listener->connection != NULL;
}

void listener_wait(struct listener *listener, double seconds, int stop)
{
	if (!listener->connection) {
		if (start_listening(listener))
			return;
		seconds = RECONNECT_SECONDS;
	}

	struct pollfd watched[] = {{stop, POLLIN}, {PQsocket(listener->connection), POLLIN}};

	poll(watched, COUNT_OF(watched), (int)(MAX(seconds, 0) * 1000) + 1);
	if (!watched[1].revents)
		return;
	if (!PQconsumeInput(listener->connection)) {
		hang_up(listener);
		return;
	}
	for (PGnotify *notice; (notice = PQnotifies(listener->connection));)
		PQfreemem(notice);
}
