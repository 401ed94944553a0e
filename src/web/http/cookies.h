/* Who a browser is, and whether a form came from a page that we gave it. */
#ifndef TURNPOST_WEB_HTTP_COOKIES_H
#define TURNPOST_WEB_HTTP_COOKIES_H

#include "web/http/exchange.h"

/* 256 random bits, in hex. */
const char *random_token(struct arena *arena);

/* The cookie of a sign-in, which may have ended; or NULL. */
const char *cookies_session(const struct exchange *exchange);
/* Whether cookies_identify could find anyone. This one needs no transaction. */
bool cookies_may_identify(const struct exchange *exchange);
/* Sets the exchange's person, if there is one, and the frame's address and CSRF token. */
void cookies_identify(struct exchange *exchange);

/* Gives a browser with no cookie one that signs nobody in, so that its forms can carry a token. */
void cookies_prepare_form(struct exchange *exchange);
/* Whether the form has some token, and the browser does not say that another site sent it. */
bool cookies_form_may_be_ours(const struct exchange *exchange);
/* Whether we gave it to the person who is signed in, if perhaps under an earlier sign-in. */
bool cookies_form_is_persons(const struct exchange *exchange);
MUST_CHECK bool cookies_vouch_for_form(const struct exchange *exchange);

/* Both hold only if the transaction commits. */
void cookies_sign_in(struct exchange *exchange, int64_t person_id);
void cookies_sign_out(struct exchange *exchange);

#endif
