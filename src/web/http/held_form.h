/* Gives any form back unread, on a page from which its sender can send it again as it was. */
#ifndef TURNPOST_WEB_HTTP_HELD_FORM_H
#define TURNPOST_WEB_HTTP_HELD_FORM_H

#include "web/http/exchange.h"

/* For a form that has to wait. */
struct response respond_held(struct exchange *exchange, unsigned status,
			     const struct message *reason);

/* For a form whose sign-in has ended, or is not the browser's present one. */
struct response respond_held_for_sign_in(struct exchange *exchange);

#endif
