/* Checking an exported game, and saved mail against it. doc/proof.md says what is checked. */
#ifndef TURNPOST_REFEREE_AUDIT_H
#define TURNPOST_REFEREE_AUDIT_H

#include "referee/replay.h"

/* What the server would have signed about an entry. */
struct audited_entry {
	int64_t phase_after;
	const char *head_claim;    /* NULL unless the entry has a position */
	const char *receipt_claim; /* NULL unless it has a seat */
};

struct audit {
	struct replay replay;
	LIST_OF(struct audited_entry) entries;
	struct messages remarks; /* interventions and the like, in order */
};

/* Both return NULL, or the first thing that is wrong. */
MUST_CHECK const struct message *audit_record(struct arena *arena, const char *export,
					      struct audit *audit);
/*
 * After the record has passed. `text` is decoded. `proofs` gets how many it holds of this game;
 * a mail with none shows nothing, and is not wrong.
 */
MUST_CHECK const struct message *audit_mail(struct arena *arena, const struct audit *audit,
					    const char *text, size_t *proofs);

#endif
