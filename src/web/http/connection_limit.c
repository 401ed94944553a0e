#include "web/http/connection_limit.h"

#include <glib.h>
#include <pthread.h>
#include <sys/socket.h>

#include "base/counters.h"

struct connection_limit {
	pthread_mutex_t lock;
	int64_t room;   /* places that are free */
	GQueue waiting; /* the guests that we wait for, the longest at the head */
};

struct counted_connection {
	struct connection_limit *connection_limit;
	int socket;
	enum {
		WAITED_FOR,
		BEING_SERVED,
		DROPPED
	} state;
	GList link;
};

struct connection_limit *connection_limit_new(int64_t room)
{
	struct connection_limit *connection_limit = g_new0(struct connection_limit, 1);

	pthread_mutex_init(&connection_limit->lock, NULL);
	connection_limit->room = room;
	return connection_limit;
}

void connection_limit_free(struct connection_limit *connection_limit)
{
	pthread_mutex_destroy(&connection_limit->lock);
	g_free(connection_limit);
}

static void give_up_place(struct counted_connection *counted_connection)
{
	if (counted_connection->state == WAITED_FOR)
		g_queue_unlink(&counted_connection->connection_limit->waiting,
			       &counted_connection->link);
	if (counted_connection->state != DROPPED)
		counted_connection->connection_limit->room++;
	counted_connection->state = DROPPED;
}

struct counted_connection *connection_limit_admit(struct connection_limit *connection_limit,
						  int socket)
{
	struct counted_connection *counted_connection = g_new(struct counted_connection, 1);

	*counted_connection = (struct counted_connection){
		connection_limit, socket, WAITED_FOR, {counted_connection}};
	pthread_mutex_lock(&connection_limit->lock);
	g_queue_push_tail_link(&connection_limit->waiting, &counted_connection->link);
	if (--connection_limit->room < 0) {
		struct counted_connection *slowest = g_queue_peek_head(&connection_limit->waiting);

		give_up_place(slowest);
		shutdown(slowest->socket, SHUT_RDWR);
		counter_add(COUNTER_WEB_DROPPED);
	}
	pthread_mutex_unlock(&connection_limit->lock);
	return counted_connection;
}

void connection_leave(struct counted_connection *counted_connection)
{
	pthread_mutex_lock(&counted_connection->connection_limit->lock);
	give_up_place(counted_connection);
	pthread_mutex_unlock(&counted_connection->connection_limit->lock);
	g_free(counted_connection);
}

bool connection_begin_service(struct counted_connection *counted_connection)
{
	pthread_mutex_lock(&counted_connection->connection_limit->lock);

	bool has_place = counted_connection->state == WAITED_FOR;

	if (has_place) {
		g_queue_unlink(&counted_connection->connection_limit->waiting,
			       &counted_connection->link);
		counted_connection->state = BEING_SERVED;
	}
	pthread_mutex_unlock(&counted_connection->connection_limit->lock);
	return has_place;
}

void connection_end_service(struct counted_connection *counted_connection)
{
	pthread_mutex_lock(&counted_connection->connection_limit->lock);
	counted_connection->state = WAITED_FOR;
	g_queue_push_tail_link(&counted_connection->connection_limit->waiting,
			       &counted_connection->link);
	pthread_mutex_unlock(&counted_connection->connection_limit->lock);
}
