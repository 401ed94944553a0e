/* Reads what a trusted mail server found, from Authentication-Results (RFC 8601). */
#ifndef TURNPOST_MAIL_IN_PARSE_DMARC_H
#define TURNPOST_MAIL_IN_PARSE_DMARC_H

#include "base/facts.h"

/* Only the host's topmost header counts: the sender can write any that are below it. */
bool dmarc_failed(struct arena *arena, struct facts headers, const char *trusted_host);

#endif
