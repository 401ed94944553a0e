/* What the game master's routes lead to. */
#ifndef TURNPOST_WEB_DASHBOARD_HANDLERS_H
#define TURNPOST_WEB_DASHBOARD_HANDLERS_H

#include "web/http/exchange.h"

/* Sets the exchange's table and member. Fails alike for no such game and for another's. */
MUST_CHECK bool dashboard_open(struct exchange *exchange);

struct response show_mastered_games(struct exchange *exchange);

struct response show_new_game(struct exchange *exchange);
struct response take_new_game(struct exchange *exchange);

struct response show_overview(struct exchange *exchange);
struct response show_overview_stamp(struct exchange *exchange);
struct response take_control(struct exchange *exchange);

struct response show_seat_orders(struct exchange *exchange);
struct response take_seat_orders(struct exchange *exchange);

struct response show_seat_view(struct exchange *exchange);
struct response show_timeline(struct exchange *exchange);
struct response show_inbox(struct exchange *exchange);
struct response show_outbox(struct exchange *exchange);
struct response resend_mail(struct exchange *exchange);

#endif
