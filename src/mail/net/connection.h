/* A lasting libcurl connection to an account's server. One thread uses it. */
#ifndef TURNPOST_MAIL_NET_CONNECTION_H
#define TURNPOST_MAIL_NET_CONNECTION_H

#include <curl/curl.h>

#include "mail/net/account.h"

/* No exchange takes longer. */
#define EXCHANGE_SECONDS 300

struct connection;

/* Connects when first used. An exchange is given up a moment after `stop` becomes readable. */
NEVER_NULL struct connection *connection_new(const struct account *account, int stop);
void connection_free(struct connection *connection);

/* Sees what we send (CURLINFO_HEADER_OUT), and what the server answers, as it passes. */
typedef void overhear_t(void *context, curl_infotype type, const char *bytes, size_t size);

/* Begins an exchange. Set its own options on the handle, then call connection_perform. */
CURL *connection_prepare(struct connection *connection, const char *url, overhear_t *overhear,
			 void *context);
MUST_CHECK CURLcode connection_perform(struct connection *connection);

/* The seconds left to finish in, once we are told to stop; 0 before that and after them. */
double connection_grace(struct connection *connection);

/* Says why the last exchange failed, and what to check. It holds no secret. */
const char *connection_trouble(struct arena *arena, const struct connection *connection);

/* A server's answer with only its plain words and codes left: no address, key or password. */
const char *connection_censor(struct arena *arena, const struct connection *connection,
			      const char *answer);

#endif
