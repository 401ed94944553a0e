/* What the routes lead to. A handler that changes anything commits the transaction itself. */
#ifndef TURNPOST_WEB_PAGES_HANDLERS_H
#define TURNPOST_WEB_PAGES_HANDLERS_H

#include "i18n/time_text.h"
#include "web/http/exchange.h"

/* static_files.c */
struct response show_static_file(struct exchange *exchange);
struct response show_diagram(struct exchange *exchange);
struct response show_rulebook(struct exchange *exchange);

/* invitations.c */
/* Adds the list `invitations` and the flag `may_create`, for web/account/invitations.html. */
void invitations_put(struct exchange *exchange, json_t *values);
struct response answer_invitation(struct exchange *exchange);

/* my_games.c */
struct response show_my_games(struct exchange *exchange);
struct response start_demo_game(struct exchange *exchange);

/* play.c */
struct response show_game(struct exchange *exchange);
struct response show_game_stamp(struct exchange *exchange);
struct response show_past(struct exchange *exchange);
struct response download_record(struct exchange *exchange);
struct response download_file(struct exchange *exchange);
struct response follow_click(struct exchange *exchange);
struct response take_game_form(struct exchange *exchange);

/* past_turns.c */
struct response show_past_turns(struct exchange *exchange);

/* talk.c */
struct response show_talk(struct exchange *exchange);
struct response show_talk_stamp(struct exchange *exchange);
struct response take_talk_form(struct exchange *exchange);

/* lobby_page.c */
struct response show_lobby(struct exchange *exchange);
struct response take_lobby_form(struct exchange *exchange);

/* settings.c */
struct response show_settings(struct exchange *exchange);
struct response take_settings_form(struct exchange *exchange);

/* demo_mail.c */
struct response show_demo_mail(struct exchange *exchange);
struct response show_demo_mail_stamp(struct exchange *exchange);
struct response show_mail(struct exchange *exchange);
struct response show_mail_html(struct exchange *exchange);
struct response answer_mail(struct exchange *exchange);

#endif
