/*
 * Limits each client's requests, before they cost any work of the database. A client is a cookie or
 * token that has proved good, or else a network address. So made-up ones gain nothing, and people
 * who share an address do not share a limit.
 */
#ifndef TURNPOST_WEB_HTTP_THROTTLE_H
#define TURNPOST_WEB_HTTP_THROTTLE_H

#include "web/http/exchange.h"

/* What a request was counted against. */
struct charge {
	const char *address; /* NULL if that was its credential */
	int64_t wait;        /* seconds; unless 0, the request must be refused */
};

struct charge throttle_charge(const struct exchange *exchange);
/* After the answer, moves the charge to the request's credential if that has proved good. */
void throttle_settle(const struct exchange *exchange, struct charge charge);

/* Counts a request for a sign-in link against its address. Returns the seconds to wait, or 0. */
int64_t throttle_link(const struct exchange *exchange);

/* With `has_form`, the exchange's form is whole and for a route of ours, and so is given back. */
struct response respond_too_many(struct exchange *exchange, int64_t wait, bool has_form);

#endif
