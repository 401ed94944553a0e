/*
 * IMAP commands and their answers. libcurl connects, sets up TLS and signs in, and we take over
 * from there: its own requests mark fetched mail as read, and cut long answers short unannounced.
 */
#ifndef TURNPOST_MAIL_IN_IMAP_WIRE_H
#define TURNPOST_MAIL_IN_IMAP_WIRE_H

#include "mail/account.h"

struct imap;

/* Connects when first used. One thread uses it, and gives up once `stop` is readable. */
NEVER_NULL struct imap *imap_new(const struct account *account, int stop);
void imap_free(struct imap *imap);

/* One untagged response. The text leaves out its literal, which may hold any bytes. */
struct imap_line {
	const char *text;
	const char *literal; /* or NULL */
	size_t literal_size;
};

struct imap_lines {
	struct imap_line *items;
	size_t count;
};

/* Succeeds only on an OK from the server. A failure hangs up; the next command connects anew. */
MUST_CHECK bool imap_ask(struct imap *imap, struct arena *arena, const char *command,
			 struct imap_lines *lines);

bool imap_is_connected(const struct imap *imap);

/* Hangs up for a reason of the caller's own. Returns false. */
bool imap_fail(struct imap *imap, const char *trouble);
/* Why the last failure came about. It holds no secret. */
const char *imap_trouble(const struct imap *imap);

#endif
