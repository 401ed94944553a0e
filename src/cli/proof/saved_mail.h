/* A mail of ours as a player saved it: raw, forwarded, quoted in a reply, or as copied text. */
#ifndef TURNPOST_CLI_PROOF_SAVED_MAIL_H
#define TURNPOST_CLI_PROOF_SAVED_MAIL_H

#include "referee/verify/audit.h"

struct saved_mail {
	struct audited_mail content;
	bool has_sender;
	struct buffer record; /* the attached one, still packed; empty if there is none */
};

/* Fails, having logged why, only if the parser could not be run. */
MUST_CHECK bool saved_mail_read(const struct buffer *file, struct saved_mail *mail);

#endif
