/* A game's first page: what needs its master, the seats, and the controls. */
#ifndef TURNPOST_WEB_DASHBOARD_OVERVIEW_H
#define TURNPOST_WEB_DASHBOARD_OVERVIEW_H

#include "web/http/exchange.h"

#define OVERVIEW_TEMPLATE "web/dashboard/overview.html"

/* `draft` is a form to fill in again, or NULL. */
json_t *overview_values(const struct exchange *exchange, const json_t *draft);
/* Whether the draft's control is still on offer in those values. */
bool overview_refills_control(const json_t *values);

#endif
