/* All that has happened in a game, as far as its master may know. */
#ifndef TURNPOST_WEB_DASHBOARD_TIMELINE_H
#define TURNPOST_WEB_DASHBOARD_TIMELINE_H

#include "store/games/dashboard_logs.h"
#include "web/http/exchange.h"

/* It has nothing that only the master's own seat heard, since even a count of that can tell. */
struct moments timeline_load_latest(const struct exchange *exchange, struct log_window window);
/* Appends to the object's list `moments`. */
void timeline_put_moment(const struct exchange *exchange, json_t *object,
			 const struct moment *moment);

#endif
