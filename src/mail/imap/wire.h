/*
 * IMAP commands and their answers. libcurl connects, sets up TLS and signs in, and we take over
 * from there: its own requests mark fetched mail as read, and cut long answers short unannounced.
 */
#ifndef TURNPOST_MAIL_IMAP_WIRE_H
#define TURNPOST_MAIL_IMAP_WIRE_H

#include "mail/net/account.h"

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

/* A string as a command must give it. It may hold no line end. */
const char *imap_quote(struct arena *arena, const char *text);

struct imap_abilities {
	bool can_move, can_expunge_by_uid, has_namespaces, is_gmail;
};

/* Asks the server once a connection. */
MUST_CHECK bool imap_abilities(struct imap *imap, struct arena *arena,
			       struct imap_abilities *abilities);

bool imap_is_connected(const struct imap *imap);

/* The command that opened the folder now in use, as the caller noted it; NULL after a hang-up. */
const char *imap_selection(const struct imap *imap);
void imap_note_selection(struct imap *imap, const char *command);

/* Hangs up for a reason of the caller's own. Returns false. */
bool imap_fail(struct imap *imap, const char *trouble);
/* Why the last failure came about. It holds no secret. */
const char *imap_trouble(const struct imap *imap);
bool imap_login_was_refused(const struct imap *imap);

#endif
