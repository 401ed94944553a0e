/* A person's part in a game. Someone who has several picks one with ?as=ROLE. */
#ifndef TURNPOST_WEB_PARTS_H
#define TURNPOST_WEB_PARTS_H

#include "web/exchange.h"

/* Sets the exchange's table and member. Fails alike for no such game and for no part in it. */
MUST_CHECK bool part_open(struct exchange *exchange);
/* The same, given the id of a game of theirs, or 0. */
MUST_CHECK bool part_open_in(struct exchange *exchange, int64_t game_id);

/* The word for ?as=. */
const char *part_word(enum role role);

#endif
