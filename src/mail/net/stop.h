/* Waiting, in a thread that must end once its `stop` descriptor is readable. -1 never is. */
#ifndef TURNPOST_MAIL_NET_STOP_H
#define TURNPOST_MAIL_NET_STOP_H

#include <stdbool.h>

/* Seconds from some fixed moment; it never jumps. */
double steady_seconds(void);

/* Waits that long, or less if told to stop. Returns whether it was. */
bool stop_comes_within(int stop, double seconds);

/* Returns false if the time ran out or `stop` came first. The events are those of poll(). */
bool descriptor_wait(int descriptor, short events, double seconds, int stop);

#endif
