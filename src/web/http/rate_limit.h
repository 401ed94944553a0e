/*
 * A token bucket for each client: so many requests in a window, at once or spread over it. Any
 * thread may call these. Times are microseconds, as g_get_monotonic_time gives them.
 */
#ifndef TURNPOST_WEB_HTTP_RATE_LIMIT_H
#define TURNPOST_WEB_HTTP_RATE_LIMIT_H

#include "base/arena.h"

#include <stdint.h>

struct rate_limit;

/* The arena owns it. */
struct rate_limit *rate_limit_new(struct arena *arena, int64_t requests, int64_t window_seconds);

/* Counts a request and returns 0, or returns how many seconds the client must wait. */
int64_t rate_limit_take(struct rate_limit *limit, const char *client, int64_t now);
/* Takes back the count of one request. */
void rate_limit_refund(struct rate_limit *limit, const char *client);

/* Whether the client has been counted lately. */
bool rate_limit_knows(struct rate_limit *limit, const char *client);

#endif
