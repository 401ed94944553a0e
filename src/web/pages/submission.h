/* Submits a member's text as a request, for the pages and the API alike. */
#ifndef TURNPOST_WEB_PAGES_SUBMISSION_H
#define TURNPOST_WEB_PAGES_SUBMISSION_H

#include "table/request/request.h"
#include "web/http/exchange.h"

struct submission {
	struct answer answer;
	bool is_repeat; /* so the answer is the one given the first time */
};

/* A request in the name of the exchange's member, with no text or phase yet. */
struct request request_of_member(const struct exchange *exchange);

/*
 * Submits the request, unless one with this identity has been; an empty identity matches none. It
 * opens the request's table and member anew, or else fails the transaction, which the caller
 * commits.
 */
struct submission submit_once(struct exchange *exchange, const struct request *request,
			      struct strings identity);

unsigned verdict_status(enum verdict verdict);

#endif
