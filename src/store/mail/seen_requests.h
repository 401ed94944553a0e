/* The requests that have been judged, each known by a hash of what tells it from all others. */
#ifndef TURNPOST_STORE_MAIL_SEEN_REQUESTS_H
#define TURNPOST_STORE_MAIL_SEEN_REQUESTS_H

#include "store/db/db.h"

struct fingerprint {
	unsigned char bytes[32];
};

NAMED_LIST(fingerprints, struct fingerprint);

/* Notes a request that has no answer to keep. Returns false if it was noted already. */
MUST_CHECK bool seen_request_claim(struct db *db, const struct fingerprint *request);

/* The answer that was kept: NULL for a new request, and "" once it is pruned. Anyone else who asks
 * must wait until the transaction ends. */
const char *seen_request_answer(struct db *db, const struct fingerprint *request);
void seen_request_keep_answer(struct db *db, const struct fingerprint *request, const char *answer);

/* Those that have not been judged. The caller must have locked the games that they are for. */
struct fingerprints seen_request_find_new(struct db *db, struct fingerprints requests);

#endif
