#include "sink.h"

#include <fcntl.h>
#include <glib.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "rig.h"
#include "web/server.h"
#include "wire.h"

#define MAX_ADDRESS 256

struct box {
	pthread_cond_t filled;
	int mails;
	char way_back[3][MAX_ADDRESS]; /* by seat */
};

struct sink {
	struct arena *arena;
	int listener, games, pictures;
	atomic_int mails;
	struct box *boxes;
	pthread_mutex_t lock;
	pthread_t acceptor;
};

struct caller {
	struct sink *sink;
	struct wire wire;
	pthread_t thread;
	int game, seat; /* seat 0 for anyone but a player */
};

static void note_recipient(struct caller *caller, const char *line)
{
	const char *seat = strstr(line, "<s"), *game = strstr(line, ".g");

	caller->seat = seat && game ? (int)strtol(seat + 2, NULL, 10) : 0;
	caller->game = game ? (int)strtol(game + 2, NULL, 10) : 0;
}

static void take_mail(struct caller *caller)
{
	struct sink *sink = caller->sink;
	char way_back[MAX_ADDRESS] = "";
	bool has_picture = false, in_reply_to = false;
	const char *line;

	while ((line = wire_line(&caller->wire)) && !text_equal(line, ".\r\n")) {
		has_picture |= text_starts(line, "Content-Type: image/png");
		in_reply_to =
			text_starts(line, "Reply-To:") || (in_reply_to && g_ascii_isspace(*line));

		const char *address = in_reply_to ? strstr(line, "turns+") : NULL;

		if (address)
			g_snprintf(way_back, sizeof way_back, "%.*s", (int)strcspn(address, ">\r"),
				   address);
	}
	sink->mails += line != NULL;
	if (!line || caller->seat < 1 || caller->seat > 2 || caller->game >= sink->games)
		return;

	struct box *box = &sink->boxes[caller->game];

	pthread_mutex_lock(&sink->lock);
	memcpy(box->way_back[caller->seat], way_back, sizeof way_back);
	box->mails++;
	sink->pictures += has_picture;
	pthread_cond_signal(&box->filled);
	pthread_mutex_unlock(&sink->lock);
}

static void *converse(void *started)
{
	struct caller *caller = started;
	struct wire *wire = &caller->wire;
	const char *line;

	wire_send(wire, "220 sink\r\n");
	while ((line = wire_line(wire)) && !text_starts(line, "QUIT")) {
		if (text_starts(line, "RCPT")) {
			note_recipient(caller, line);
		} else if (text_starts(line, "DATA")) {
			wire_send(wire, "354 go on\r\n");
			take_mail(caller);
		}
		wire_send(wire, "250 fine\r\n");
	}
	wire_send(wire, "221 bye\r\n");
	wire_close(wire);
	return NULL;
}

static void *accept_connections(void *started)
{
	struct sink *sink = started;
	LIST_OF(struct caller *) callers = {0};

	for (int socket; (socket = accept4(sink->listener, NULL, NULL, SOCK_CLOEXEC)) >= 0;) {
		struct caller *caller = NEW(sink->arena, struct caller);

		*caller = (struct caller){sink, wire_of_socket(socket)};
		if (pthread_create(&caller->thread, NULL, converse, caller) != 0)
			rig_fail("cannot start a thread");
		PUSH(sink->arena, callers, caller);
	}
	FOR_EACH (caller, callers)
		pthread_join((*caller)->thread, NULL);
	return NULL;
}

struct sink *sink_start(int games)
{
	struct arena *arena = arena_new();
	struct sink *sink = NEW(arena, struct sink);

	*sink = (struct sink){arena, server_listen("127.0.0.1", 0), games,
			      .boxes = arena_alloc(arena, games * sizeof(struct box))};
	pthread_mutex_init(&sink->lock, NULL);
	for (int game = 0; game < games; game++)
		pthread_cond_init(&sink->boxes[game].filled, NULL);
	if (sink->listener < 0 || fcntl(sink->listener, F_SETFL, 0) != 0 ||
	    pthread_create(&sink->acceptor, NULL, accept_connections, sink) != 0)
		rig_fail("cannot start the mail sink");
	return sink;
}

void sink_stop(struct sink *sink)
{
	shutdown(sink->listener, SHUT_RDWR);
	pthread_join(sink->acceptor, NULL);
	close(sink->listener);
	arena_free(sink->arena);
}

int sink_port(const struct sink *sink)
{
	return server_port(sink->listener);
}

void sink_await(struct sink *sink, int game, int mails)
{
	struct timespec give_up = {time(NULL) + PATIENCE_SECONDS};
	struct box *box = &sink->boxes[game];

	pthread_mutex_lock(&sink->lock);
	while (box->mails < mails)
		if (pthread_cond_timedwait(&box->filled, &sink->lock, &give_up) != 0)
			rig_fail("game g%d has had %d mails, and is owed %d", game, box->mails,
				 mails);
	pthread_mutex_unlock(&sink->lock);
}

const char *sink_way_back(struct arena *arena, struct sink *sink, int game, int seat)
{
	pthread_mutex_lock(&sink->lock);

	const char *address = text_copy(arena, sink->boxes[game].way_back[seat]);

	pthread_mutex_unlock(&sink->lock);
	return address;
}

int sink_mails(struct sink *sink)
{
	return sink->mails;
}

int sink_pictures(struct sink *sink)
{
	pthread_mutex_lock(&sink->lock);

	int pictures = sink->pictures;

	pthread_mutex_unlock(&sink->lock);
	return pictures;
}
