/* How to reach one SMTP or IMAP server and sign in to it. */
#ifndef TURNPOST_MAIL_NET_ACCOUNT_H
#define TURNPOST_MAIL_NET_ACCOUNT_H

#include "base/text.h"

/* One section of the configuration, as it was written. Any but `protocol` and `url` may be NULL. */
struct account_settings {
	const char *protocol; /* "smtp" or "imap" */
	const char *url;
	const char *user, *password, *token_command;
	const char *starttls; /* auto, on or off */
	const char *ca_file;
	const char *default_user; /* for a password or token that comes with no user */
};

struct account {
	const char *protocol;
	const char *server; /* SCHEME://HOST:PORT, which is safe to show */
	const char *path;   /* from the URL, still escaped and without its slash; may be "" */
	const char *user, *password, *token_command;
	const char *ca_file;
	bool needs_starttls;
};

/* Returns NULL, or what is wrong in words that quote no value. */
MUST_CHECK const char *account_read(struct arena *arena, const struct account_settings *settings,
				    struct account *account);

/* Goes by the spelling alone, and looks nothing up. An IPv6 address may be in brackets. */
bool host_is_loopback(const char *host);

#endif
