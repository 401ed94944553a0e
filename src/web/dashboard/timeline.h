/* All that has happened in a game, as far as its master may know. */
#ifndef TURNPOST_WEB_DASHBOARD_TIMELINE_H
#define TURNPOST_WEB_DASHBOARD_TIMELINE_H

#include "store/logs.h"
#include "web/exchange.h"

struct moments timeline_load(const struct exchange *exchange, struct log_window window);
/* Appends to the object's list `moments`. */
void timeline_put_moment(const struct exchange *exchange, json_t *object,
			 const struct moment *moment);

#endif
