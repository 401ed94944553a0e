/* One request, and the ways to answer it. */
#ifndef TURNPOST_WEB_HTTP_EXCHANGE_H
#define TURNPOST_WEB_HTTP_EXCHANGE_H

#include <microhttpd.h>

#include "store/people/people.h"
#include "table/core/table.h"
#include "web/http/layout.h"
#include "web/http/site.h"
#include "web/http/upload.h"

struct exchange {
	struct arena *arena;
	const struct site *site;
	struct commit_queue *commit_queue; /* for the API's orders; see group_commit.h */
	struct MHD_Connection *connection;
	const char *method, *path;
	struct buffer body;
	struct upload *upload; /* in place of the body, if that is multipart; or NULL */
	int64_t body_size;     /* with what was over the limit, and not kept */

	/* routes.c fills these in, as far as the route's access calls for. */
	const char *word; /* the part of the path that the route has * for */
	json_t *form;     /* names and texts */
	struct frame frame;
	struct transaction *transaction; /* can only read, if the method is GET */
	struct person *person;
	const char *credential; /* the cookie or token by which the person was found */
	struct table *table;
	struct member *member;

	bool is_api;
	bool met_locked_game; /* so nothing was done, and it may be tried again */

	struct facts headers; /* to add to the response */
	int64_t answer_at;    /* no sooner than this, by g_get_monotonic_time */
};

struct response {
	unsigned status;
	const char *type, *body;
	const char *policy;  /* NULL for the content security policy of our pages */
	bool is_public;      /* it may be cached */
	size_t size;         /* 0 for a body that ends in a NUL */
	const char *file_id; /* the body is this stored file; see download.h */
};

/* These return NULL for what the request does not have. */
const char *exchange_header(const struct exchange *exchange, const char *name);
const char *exchange_cookie(const struct exchange *exchange, const char *name);
const char *exchange_query(const struct exchange *exchange, const char *name);
const char *exchange_bearer(const struct exchange *exchange);

/* The path and query that were asked for, escaped and without the frame's root. */
const char *exchange_url(const struct exchange *exchange);

/* A field of the form; "" if there is none. */
const char *exchange_field(const struct exchange *exchange, const char *name);

/* Fails unless the body is a form, URL-encoded or multipart, of no more fields than ours could
 * have. */
MUST_CHECK bool exchange_read_form(struct exchange *exchange);

/* Its transaction gives way to a game that is locked, since connections are few. */
void exchange_begin_transaction(struct exchange *exchange, bool only_reads);
/* Gives the connection back, and with it the person, the table and the member. */
void exchange_end_transaction(struct exchange *exchange);
/* The same for a transaction that others go on with. */
void exchange_leave_transaction(struct exchange *exchange);

/* A plain 500, for a page that could not be made. */
struct response respond_broken(void);
/* A NULL page, which is a template's fault, is broken. */
struct response respond_html(unsigned status, const char *page);
struct response respond_text(const char *text);
struct response respond_page(struct exchange *exchange, unsigned status, const char *template,
			     json_t *values);
struct response respond_json(struct exchange *exchange, unsigned status, const json_t *value);
struct response respond_redirect(struct exchange *exchange, const char *path);

/* Says what went wrong, in JSON for the API and otherwise on a page. */
struct response respond_problem(struct exchange *exchange, unsigned status,
				const struct message *reason);
/* The same whether a thing does not exist or is not the visitor's to see. */
struct response respond_not_found(struct exchange *exchange);
struct response respond_unavailable(struct exchange *exchange);
/* Asks for a bearer token. */
struct response respond_no_token(struct exchange *exchange, const struct message *reason);

#endif
