/* How an engine's run stands, for web/dashboard/engine.html. */
#ifndef TURNPOST_WEB_DASHBOARD_ENGINE_CARD_H
#define TURNPOST_WEB_DASHBOARD_ENGINE_CARD_H

#include "web/http/exchange.h"

/* Sets `engine`, if a closed turn has a run. Its button posts to `path`, under the site's root. */
void engine_card_put(const struct exchange *exchange, json_t *values, const char *path);

#endif
