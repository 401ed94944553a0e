#include "mail/lmtp/lmtp.h"

#include <errno.h>
#include <glib.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "mail/lmtp/dialogue.h"
#include "mail/net/stop.h"

#define READ_BYTES 65536
#define IDLE_WAIT_SECONDS 3600.0
#define ACCEPT_RETRY_SECONDS 0.1

struct client {
	const struct lmtp_server *server;
	int socket, stop;
	pthread_t thread;
	bool has_thread;
	atomic_bool is_done;
};

static bool store(void *service, const struct arrival *arrival)
{
	return inbox_receive(service, arrival) != 0;
}

/* It tries before it waits, so that a stored message is acknowledged even as we stop. */
static bool say(int socket, const char *text, double seconds, int stop)
{
	double deadline = steady_seconds() + seconds;

	for (size_t left = strlen(text); left;) {
		ssize_t sent = send(socket, text, left, MSG_NOSIGNAL);

		if (sent >= 0) {
			text += sent;
			left -= (size_t)sent;
		} else if (errno != EAGAIN ||
			   !descriptor_wait(socket, POLLOUT, deadline - steady_seconds(), stop)) {
			return false;
		}
	}
	return true;
}

static void converse(const struct client *client, struct lmtp_dialogue *dialogue)
{
	double timeout = client->server->timeout, deadline = 0;
	char bytes[READ_BYTES];

	for (;;) {
		const char *replies = lmtp_dialogue_replies(dialogue);

		if (!say(client->socket, replies, timeout, client->stop) ||
		    lmtp_dialogue_is_over(dialogue))
			return;
		if (*replies)
			deadline = steady_seconds() + timeout;

		double left = deadline - steady_seconds();

		if (left <= 0 || !descriptor_wait(client->socket, POLLIN, left, client->stop))
			break;

		ssize_t size = recv(client->socket, bytes, sizeof bytes, 0);

		if (size > 0)
			lmtp_dialogue_hear(dialogue, bytes, (size_t)size);
		else if (size == 0 || errno != EAGAIN)
			return;
	}
	say(client->socket,
	    stop_comes_within(client->stop, 0) ? "421 4.3.2 Shutting down\r\n"
					       : "421 4.4.2 Timed out\r\n",
	    0, -1);
}

static void *serve_client(void *context)
{
	struct client *client = context;
	const struct service *service = client->server->service;
	struct lmtp_rules rules = {service->address, (size_t)service->limits.message_bytes, store,
				   (void *)service};
	struct lmtp_dialogue *dialogue = lmtp_dialogue_new(&rules);
	int socket = client->socket;

	converse(client, dialogue);
	lmtp_dialogue_free(dialogue);
	client->is_done = true;
	close(socket);
	return NULL;
}

static void join(struct client *client)
{
	if (client->has_thread)
		pthread_join(client->thread, NULL);
	client->has_thread = false;
}

static void admit(const struct lmtp_server *server, struct client *clients, int socket, int stop)
{
	struct client *end = clients + server->max_connections, *client = clients;

	while (client < end && client->has_thread && !client->is_done)
		client++;
	if (client < end) {
		join(client);
		*client = (struct client){server, socket, stop};
		client->has_thread =
			pthread_create(&client->thread, NULL, serve_client, client) == 0;
		if (client->has_thread)
			return;
	}
	say(socket, "421 4.3.2 Too many connections; try again later\r\n", 0, -1);
	close(socket);
}

void lmtp_run(void *context, int stop)
{
	const struct lmtp_server *server = context;
	struct client *clients = g_new0(struct client, server->max_connections);

	while (!stop_comes_within(stop, 0)) {
		if (!descriptor_wait(server->listening, POLLIN, IDLE_WAIT_SECONDS, stop))
			continue;

		int socket = accept4(server->listening, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);

		if (socket >= 0)
			admit(server, clients, socket, stop);
		else
			stop_comes_within(stop, ACCEPT_RETRY_SECONDS);
	}
	lmtp_place_close(&server->place, server->listening);
	for (size_t i = 0; i < server->max_connections; i++)
		join(&clients[i]);
	g_free(clients);
}
