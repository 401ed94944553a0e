/* The table of routes, and the checks that a request passes before its handler runs. */
#ifndef TURNPOST_WEB_ROUTES_H
#define TURNPOST_WEB_ROUTES_H

#include "web/http/exchange.h"

/* Each asks for all that the one before does. */
enum access {
	ACCESS_STATIC,  /* anyone; no transaction is begun */
	ACCESS_VISITOR, /* anyone; a POST must be a form with the CSRF token */
	ACCESS_PERSON,  /* signed in or, in the API, with a token */
	ACCESS_MEMBER,  /* has a part in the game that the path names */
	ACCESS_MASTER,  /* is a game master of it; not for the API */
};

/* Where a route exists. */
enum presence {
	ALWAYS,
	UNDER_SERVE,
	UNDER_DEMO,
};

struct route {
	const char *method;
	const char *path; /* a * stands for one part */
	enum access access;
	struct response (*answer)(struct exchange *exchange);
	enum presence presence;
	bool only_reads;    /* a POST that is one only to keep secrets out of its URL */
	bool admits_itself; /* it shares a transaction with other requests, and checks its access
			       there */
};

/* Ends at one with no method. */
extern const struct route routes[];

/* Keeps little of the upload unless its sender is signed in or has a token. It is still arriving.
 */
void routes_admit_large_upload(struct exchange *exchange);

/* The response belongs to the exchange's arena. */
struct response routes_answer(struct exchange *exchange);

#endif
