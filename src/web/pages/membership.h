/* A person's part in a game. Someone who has several picks one with ?as=ROLE. */
#ifndef TURNPOST_WEB_PAGES_MEMBERSHIP_H
#define TURNPOST_WEB_PAGES_MEMBERSHIP_H

#include "web/http/exchange.h"

/* Sets the exchange's table and member. Fails alike for no such game and for no part in it. */
MUST_CHECK bool part_open(struct exchange *exchange);
/* The same, given the id of a game of theirs, or 0. */
MUST_CHECK bool part_open_in(struct exchange *exchange, int64_t game_id);

/* In the demo, takes the visitor for the game master from here on. */
void demo_change_sides(struct exchange *exchange);

/* The word for ?as=. */
const char *part_word(enum role role);

/* For a game that was restored: a member's page and the API wait for its master's review. */
struct response respond_awaiting_review(struct exchange *exchange);
/* For a member of a game that has a fault. */
struct response respond_unreadable(struct exchange *exchange);

#endif
