/* What the command line tells the web about the site it is to serve. */
#ifndef TURNPOST_WEB_HTTP_SITE_H
#define TURNPOST_WEB_HTTP_SITE_H

#include "table/core/service.h"
#include "web/http/client_address.h"
#include "web/http/rate_limit.h"

/* A mail that the demo's player was sent. The id is fit for a URL. */
struct demo_mail {
	const char *id, *from, *to, *subject;
	int64_t date;
	const char *text;
};

struct demo_mails {
	struct demo_mail *items;
	size_t count;
};

/*
 * A demo has one player, and takes every visitor for them. The web knows nothing of mail, so the
 * mail page works through these. Any thread may call them, but none that has a transaction open.
 */
struct demo {
	int64_t person_id;
	int64_t master_id;  /* whom the dashboard takes them for instead */
	const char *cookie; /* random; stands in for the one that no visitor has */

	/* Newest first. */
	struct demo_mails (*list_mail)(const struct demo *demo, struct arena *arena);
	/* With its pictures as data: URLs; NULL if there is no such mail. */
	const char *(*html_of_mail)(const struct demo *demo, struct arena *arena, const char *id);
	/*
	 * Returns once the reply has been judged; false if it could not be. The same text under the
	 * same reply_id counts once.
	 */
	bool (*answer_mail)(const struct demo *demo, struct arena *arena, const char *id,
			    const char *reply_id, const char *text);
	/* Returns the new game's name, or NULL after logging why there is none. */
	const char *(*start_game)(const struct demo *demo, struct arena *arena);
	const void *context;
};

struct site {
	const struct service *service;
	int64_t connections, idle_seconds, cookie_seconds;
	struct rate_limit *requests; /* NULL in a demo */
	struct rate_limit *links;    /* on asking for one to sign in */
	struct networks proxies;
	const char *metrics_token; /* NULL keeps /metrics off */
	const struct demo *demo;   /* NULL under `serve` */
};

#endif
