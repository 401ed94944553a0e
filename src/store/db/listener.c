/*
 * A process listens on one connection, whose thread wakes the others. PostgreSQL rouses every
 * listening backend for every notice, whatever its channel.
 */
#include <glib.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/log.h"
#include "store/db/query.h"

#define RECONNECT_MILLISECONDS 2000

struct dispatcher {
	struct pool *pool;
	pthread_mutex_t lock;
	GQueue listeners;
	bool is_running; /* from the first listener on */
	pthread_t thread;
	int stop;
};

struct listener {
	struct dispatcher *board;
	enum channel channel;
	int bell;
	GList link;
};

static int bell_new(void)
{
	int bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);

	if (bell < 0) {
		log_error("cannot make a descriptor: %m");
		abort();
	}
	return bell;
}

/* NULL stands for every channel. */
static void ring(struct dispatcher *board, const char *channel)
{
	pthread_mutex_lock(&board->lock);
	for (const GList *each = board->listeners.head; each; each = each->next) {
		const struct listener *listener = each->data;

		if (!channel || text_equal(channel, channel_name(listener->channel)))
			eventfd_write(listener->bell, 1);
	}
	pthread_mutex_unlock(&board->lock);
}

static bool listen_on(PGconn *connection, enum channel channel)
{
	char command[64];

	g_snprintf(command, sizeof command, "LISTEN %s", channel_name(channel));

	PGresult *result = PQexec(connection, command);
	bool listens = PQresultStatus(result) == PGRES_COMMAND_OK;

	PQclear(result);
	return listens;
}

/* Returns once the connection is lost, or the dispatcher must stop. */
static void pass_on_notices(struct dispatcher *board, PGconn *connection)
{
	struct pollfd watched[] = {{board->stop, POLLIN}, {PQsocket(connection), POLLIN}};

	for (enum channel channel = CHANNEL_INBOX; channel <= CHANNEL_OUTBOX; channel++)
		if (!listen_on(connection, channel))
			return;
	ring(board, NULL);
	while (!watched[0].revents && PQconsumeInput(connection)) {
		for (PGnotify *notice; (notice = PQnotifies(connection)); PQfreemem(notice))
			ring(board, notice->relname);
		poll(watched, COUNT_OF(watched), -1);
	}
}

static void *operate(void *started)
{
	struct dispatcher *board = started;
	int pause = 0;

	while (poll(&(struct pollfd){board->stop, POLLIN}, 1, pause) <= 0) {
		gint64 began_at = g_get_monotonic_time();
		PGconn *connection = pool_connect(board->pool);

		if (connection)
			pass_on_notices(board, connection);
		PQfinish(connection);
		ring(board, NULL);
		pause = (int)MAX(
			RECONNECT_MILLISECONDS - (g_get_monotonic_time() - began_at) / 1000, 0);
	}
	return NULL;
}

struct dispatcher *dispatcher_new(struct pool *pool)
{
	struct dispatcher *board = g_new0(struct dispatcher, 1);

	board->pool = pool;
	pthread_mutex_init(&board->lock, NULL);
	return board;
}

void dispatcher_free(struct dispatcher *board)
{
	if (board->is_running) {
		eventfd_write(board->stop, 1);
		pthread_join(board->thread, NULL);
		close(board->stop);
	}
	pthread_mutex_destroy(&board->lock);
	g_free(board);
}

struct listener *listener_new(struct pool *pool, enum channel channel)
{
	struct dispatcher *board = pool_dispatcher(pool);
	struct listener *listener = g_new(struct listener, 1);

	*listener = (struct listener){board, channel, bell_new(), {listener}};
	pthread_mutex_lock(&board->lock);
	g_queue_push_tail_link(&board->listeners, &listener->link);
	if (!board->is_running) {
		board->stop = bell_new();
		board->is_running = pthread_create(&board->thread, NULL, operate, board) == 0;
	}
	if (!board->is_running) {
		log_error("cannot start a thread");
		abort();
	}
	pthread_mutex_unlock(&board->lock);
	return listener;
}

void listener_free(struct listener *listener)
{
	struct dispatcher *board = listener->board;

	pthread_mutex_lock(&board->lock);
	g_queue_unlink(&board->listeners, &listener->link);
	pthread_mutex_unlock(&board->lock);
	close(listener->bell);
	g_free(listener);
}

void listener_wait(struct listener *listener, double seconds, int stop)
{
	struct pollfd watched[] = {{stop, POLLIN}, {listener->bell, POLLIN}};
	eventfd_t rings;

	poll(watched, COUNT_OF(watched), (int)(MAX(seconds, 0) * 1000) + 1);
	eventfd_read(listener->bell, &rings);
}
