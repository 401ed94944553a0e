/*
 * Salted hashes of sheets and reports, as doc/developers/record-format.md fixes them. Only a
 * document's own readers can test a text against the record. Hashes are hex.
 */
#ifndef TURNPOST_PROOF_SALTS_H
#define TURNPOST_PROOF_SALTS_H

#include "base/seat.h"
#include "proof/chain.h"

#define SALT_LABEL "salt"

struct reader_salt {
	unsigned char bytes[CHAIN_SALT_SIZE];
};

/* A seat's salt follows from the game masters'. Everyone's is all zeros. */
struct reader_salt salt_for_reader(struct reader_salt masters, viewer_t reader);

/* What the record has of a text or a file with this SHA-256. */
const char *salted_document_hash(struct arena *arena, struct reader_salt salt, bool is_report,
				 int turn, const char *sha256);

#endif
