/* Reads what the receiving mail servers found, from Authentication-Results (RFC 8601). */
#ifndef TURNPOST_MAIL_PARSE_DMARC_H
#define TURNPOST_MAIL_PARSE_DMARC_H

#include "model/facts.h"

/*
 * Whether a server found that the From address is forged. A forger gains nothing by adding a
 * failure, so any server is believed; but where the trusted host has spoken, it alone is.
 */
bool dmarc_failed(struct arena *arena, struct facts headers, const char *trusted_host);

#endif
