/* What the routes lead to. A handler that changes anything commits the visit itself. */
#ifndef TURNPOST_WEB_HANDLERS_H
#define TURNPOST_WEB_HANDLERS_H

#include "web/exchange.h"

/* documents.c */
struct response show_static_file(struct exchange *exchange);
struct response show_diagram(struct exchange *exchange);
struct response show_rulebook(struct exchange *exchange);

/* sign_in.c */
struct response offer_sign_in(struct exchange *exchange, unsigned status, const char *game);
struct response mail_sign_in_link(struct exchange *exchange);
struct response show_sign_in_link(struct exchange *exchange);
struct response spend_sign_in_link(struct exchange *exchange);
struct response sign_out(struct exchange *exchange);

/* my_games.c */
struct response show_my_games(struct exchange *exchange);
struct response start_demo_game(struct exchange *exchange);

/* play.c */
struct response show_game(struct exchange *exchange);
struct response show_game_stamp(struct exchange *exchange);
struct response show_past(struct exchange *exchange);
struct response follow_click(struct exchange *exchange);
struct response take_game_form(struct exchange *exchange);

/* lobby_page.c */
struct response show_lobby(struct exchange *exchange);
struct response take_lobby_form(struct exchange *exchange);

/* settings.c */
struct response show_settings(struct exchange *exchange);
struct response take_settings_form(struct exchange *exchange);

/* mailroom.c */
struct response show_mailroom(struct exchange *exchange);
struct response show_mailroom_stamp(struct exchange *exchange);
struct response show_mail(struct exchange *exchange);
struct response show_mail_html(struct exchange *exchange);
struct response answer_mail(struct exchange *exchange);

#endif
