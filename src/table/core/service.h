/* What mail, the web and the command line share, and one transaction's worth of work with it. */
#ifndef TURNPOST_TABLE_CORE_SERVICE_H
#define TURNPOST_TABLE_CORE_SERVICE_H

#include "engine/engines.h"
#include "model/limits.h"
#include "proof/chain.h"
#include "store/db/db.h"
#include "table/core/keys.h"

/* Fixed once the process has started, so any thread may read it. */
struct service {
	struct pool *pool;
	struct secret secret;
	struct signing_key signing_key; /* server_key of the secret */
	struct limits limits;
	struct engines engines;
	const char *address;      /* the service's mailbox */
	const char *trusted_host; /* whose Authentication-Results count, or NULL */
	const char *public_url;   /* with no final slash, or NULL */
	struct strings creators;  /* who may create a game; see doc/operators/configuration.md */
	bool plus_addresses;      /* mail to NAME+TAG@ reaches the mailbox */
	int64_t poll_interval;    /* in seconds; 0 if no mailbox is polled */
};

struct signing_key server_key(const struct secret *secret);

/* How long a daemon's thread waits when it has nothing in sight, and after a failure. */
#define IDLE_SECONDS 30.0
#define RETRY_SECONDS 2.0

#endif
