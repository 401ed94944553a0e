/* The card on which a player in a lobby ranks the seats. */
#ifndef TURNPOST_WEB_PAGES_RANKING_FORM_H
#define TURNPOST_WEB_PAGES_RANKING_FORM_H

#include "web/http/exchange.h"

#define RANKING_BUTTON "prefer"
#define FIRST_RANKING_FIELD "rank1"

/* Its values, with the choices that were just sent or else the stored ones; NULL for no card. */
json_t *ranking_form_values(const struct exchange *exchange, bool was_sent);
/* The command that it stands for. */
const char *ranking_form_read(const struct exchange *exchange);

#endif
