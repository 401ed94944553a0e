#include "web/crowd.h"

#include <glib.h>
#include <pthread.h>
#include <sys/socket.h>

#include "base/tally.h"

struct crowd {
	pthread_mutex_t lock;
	int64_t room;   /* places that are free */
	GQueue waiting; /* the guests that we wait for, the longest at the head */
};

struct guest {
	struct crowd *crowd;
	int socket;
	enum {
		WAITED_FOR,
		BEING_SERVED,
		DROPPED
	} state;
	GList link;
};

struct crowd *crowd_new(int64_t room)
{
	struct crowd *crowd = g_new0(struct crowd, 1);

	pthread_mutex_init(&crowd->lock, NULL);
	crowd->room = room;
	return crowd;
}

void crowd_free(struct crowd *crowd)
{
	pthread_mutex_destroy(&crowd->lock);
	g_free(crowd);
}

static void give_up_place(struct guest *guest)
{
	if (guest->state == WAITED_FOR)
		g_queue_unlink(&guest->crowd->waiting, &guest->link);
	if (guest->state != DROPPED)
		guest->crowd->room++;
	guest->state = DROPPED;
}

struct guest *crowd_admit(struct crowd *crowd, int socket)
{
	struct guest *guest = g_new(struct guest, 1);

	*guest = (struct guest){crowd, socket, WAITED_FOR, {guest}};
	pthread_mutex_lock(&crowd->lock);
	g_queue_push_tail_link(&crowd->waiting, &guest->link);
	if (--crowd->room < 0) {
		struct guest *slowest = g_queue_peek_head(&crowd->waiting);

		give_up_place(slowest);
		shutdown(slowest->socket, SHUT_RDWR);
		tally_add(TALLY_WEB_DROPPED);
	}
	pthread_mutex_unlock(&crowd->lock);
	return guest;
}

void guest_leave(struct guest *guest)
{
	pthread_mutex_lock(&guest->crowd->lock);
	give_up_place(guest);
	pthread_mutex_unlock(&guest->crowd->lock);
	g_free(guest);
}

bool guest_begin_service(struct guest *guest)
{
	pthread_mutex_lock(&guest->crowd->lock);

	bool has_place = guest->state == WAITED_FOR;

	if (has_place) {
		g_queue_unlink(&guest->crowd->waiting, &guest->link);
		guest->state = BEING_SERVED;
	}
	pthread_mutex_unlock(&guest->crowd->lock);
	return has_place;
}

void guest_end_service(struct guest *guest)
{
	pthread_mutex_lock(&guest->crowd->lock);
	guest->state = WAITED_FOR;
	g_queue_push_tail_link(&guest->crowd->waiting, &guest->link);
	pthread_mutex_unlock(&guest->crowd->lock);
}
