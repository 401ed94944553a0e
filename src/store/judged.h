/* The requests that have been judged, each known by a hash of what tells it from all others. */
#ifndef TURNPOST_STORE_JUDGED_H
#define TURNPOST_STORE_JUDGED_H

#include "store/db.h"

struct fingerprint {
	unsigned char bytes[32];
};

struct fingerprints {
	struct fingerprint *items;
	size_t count;
};

/* Notes a request that has no answer to keep. Returns false if it was noted already. */
MUST_CHECK bool judged_claim(struct db *db, const struct fingerprint *request);

/* The answer that was kept, or NULL. Anyone else who asks must wait until the transaction ends. */
const char *judged_answer(struct db *db, const struct fingerprint *request);
void judged_keep_answer(struct db *db, const struct fingerprint *request, const char *answer);

/* Those that have not been judged. The caller must have locked the games that they are for. */
struct fingerprints judged_find_new(struct db *db, struct fingerprints requests);

#endif
