/* The page of one turn: who has a sheet and a report, its folder, and its release. */
#ifndef TURNPOST_WEB_WORKPLACE_TURN_PAGE_H
#define TURNPOST_WEB_WORKPLACE_TURN_PAGE_H

#include "web/workplace/turn.h"

#define TURN_TEMPLATE "web/workplace/turn.html"

json_t *turn_page_values(const struct exchange *exchange, const struct worked_turn *turn);

/* Says that the release would end the game, and who would win. NULL if it would not. */
const struct message *ending_message(const struct table *table);

#endif
