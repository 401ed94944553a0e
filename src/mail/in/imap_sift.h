/* A polled mailbox may be somebody's own. This tells what in it is meant for Turnpost. */
#ifndef TURNPOST_MAIL_IN_IMAP_SIFT_H
#define TURNPOST_MAIL_IN_IMAP_SIFT_H

#include "mail/in/incoming.h"
#include "table/service.h"

enum sifting {
	SIFTED_OURS,
	SIFTED_THEIRS,
	SIFTED_NOT_YET, /* the parser or the database failed us */
};

enum sifting imap_sift(struct arena *arena, const struct service *service, struct db *db,
		       const struct raw_mail *raw);

#endif
