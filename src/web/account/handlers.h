/* The routes by which someone gets in or out, and those that a key in the path opens. */
#ifndef TURNPOST_WEB_ACCOUNT_HANDLERS_H
#define TURNPOST_WEB_ACCOUNT_HANDLERS_H

#include "web/http/exchange.h"

/* sign_in.c */
struct response show_front_page(struct exchange *exchange);
struct response show_sign_in(struct exchange *exchange);
/* In place of a page that needs a sign-in, to which it will lead. */
struct response ask_to_sign_in(struct exchange *exchange);
/* For a visitor's form whose cookie has since expired or changed. */
struct response refuse_stale_form(struct exchange *exchange);
struct response mail_sign_in_link(struct exchange *exchange);
struct response show_sign_in_link(struct exchange *exchange);
struct response spend_sign_in_link(struct exchange *exchange);
struct response sign_out(struct exchange *exchange);
/* For a page that is still open. It is empty if nobody is signed in. */
struct response show_form_token(struct exchange *exchange);

/* calendar.c */
struct response show_calendar(struct exchange *exchange);

/* unsubscribe.c */
struct response offer_to_unsubscribe(struct exchange *exchange);
struct response take_unsubscription(struct exchange *exchange);

#endif
