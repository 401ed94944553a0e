/* Checking an exported game, and saved mail against it. See doc/players/proof.md. */
#ifndef TURNPOST_REFEREE_VERIFY_AUDIT_H
#define TURNPOST_REFEREE_VERIFY_AUDIT_H

#include "referee/verify/replay.h"

/* What the server would have signed about an entry. */
struct audited_entry {
	int64_t phase_after;
	const char *head_claim;    /* NULL unless the entry has a position */
	const char *receipt_claim; /* NULL unless it has a seat */
	/* What it must not have signed. NULL unless a player signed the entry. */
	const char *declining_claim;
};

struct audit {
	struct replay replay;
	LIST_OF(struct audited_entry) entries;
	struct messages remarks; /* interventions and the like, in order */
};

/* A saved mail, decoded. All but the text are NULL if it has no such header. */
struct audited_mail {
	const char *text, *subject;
	const char *game_name, *game_uid;
};

struct mail_finding {
	size_t proofs;      /* of this game; a mail with none shows nothing, and is not wrong */
	bool of_other_game; /* which has another name */
};

/* Both return NULL, or the first thing that is wrong. The record must pass before any mail. */
MUST_CHECK const struct message *audit_record(struct arena *arena, const char *export,
					      struct audit *audit);
MUST_CHECK const struct message *audit_mail(struct arena *arena, const struct audit *audit,
					    const struct audited_mail *mail,
					    struct mail_finding *finding);

#endif
