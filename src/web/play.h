/* A member's page, for any handler that shows one. */
#ifndef TURNPOST_WEB_PLAY_H
#define TURNPOST_WEB_PLAY_H

#include "web/exchange.h"
#include "web/game_page.h"

/* The exchange's game as this member sees it now. The caller has checked who may look. */
struct game_page game_page_of(const struct exchange *exchange, const struct member *member);

#endif
