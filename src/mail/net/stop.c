#include "mail/net/stop.h"

#include <errno.h>
#include <glib.h>
#include <poll.h>

double steady_seconds(void)
{
	return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

bool descriptor_wait(int descriptor, short events, double seconds, int stop)
{
	struct pollfd watched[] = {{descriptor, events}, {stop, POLLIN}};
	int milliseconds = seconds > 0 ? (int)(seconds * 1000) + 1 : 0;

	while (poll(watched, G_N_ELEMENTS(watched), milliseconds) < 0 && errno == EINTR)
		continue;
	return watched[0].revents && !watched[1].revents;
}

bool stop_comes_within(int stop, double seconds)
{
	return descriptor_wait(stop, POLLIN, seconds, -1);
}
