/* Who a browser is, and whether a form came from a page that we gave it. */
#ifndef TURNPOST_WEB_COOKIES_H
#define TURNPOST_WEB_COOKIES_H

#include "web/exchange.h"

/* 256 random bits, in hex. */
const char *random_token(struct arena *arena);

/* Whether cookies_identify could find anyone. This one needs no visit. */
bool cookies_may_identify(const struct exchange *exchange);
/* Sets the exchange's person, if there is one, and the frame's address and CSRF token. */
void cookies_identify(struct exchange *exchange);

/* Gives a browser with no cookie one that signs nobody in, so that its forms can carry a token. */
void cookies_prepare_form(struct exchange *exchange);
MUST_CHECK bool cookies_vouch_for_form(const struct exchange *exchange);

/* Both hold only if the visit commits. */
void cookies_sign_in(struct exchange *exchange, int64_t person_id);
void cookies_sign_out(struct exchange *exchange);

#endif
