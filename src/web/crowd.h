/*
 * The open connections. When there are too many, the one that has kept us waiting longest makes
 * room. That needs neither a client's address, which a proxy hides, nor a time-out, which a
 * trickle of bytes defeats. Any thread may call these.
 */
#ifndef TURNPOST_WEB_CROWD_H
#define TURNPOST_WEB_CROWD_H

#include <stdbool.h>
#include <stdint.h>

struct crowd;
struct guest;

struct crowd *crowd_new(int64_t room);
void crowd_free(struct crowd *crowd);

/* The socket must stay open until guest_leave. If all others are being served, it is shut down. */
struct guest *crowd_admit(struct crowd *crowd, int socket);
void guest_leave(struct guest *guest);

/* Between these a guest waits for us, and keeps its place. The first fails if that is lost. */
bool guest_begin_service(struct guest *guest);
void guest_end_service(struct guest *guest);

#endif
