/* What becomes of a mail's files before its text is read. */
#ifndef TURNPOST_MAIL_IN_ATTACHMENTS_H
#define TURNPOST_MAIL_IN_ATTACHMENTS_H

#include "mail/parse/incoming.h"
#include "table/core/transaction.h"

struct enclosed {
	const char *typed;
	struct strings documents; /* the texts that have been written into it */
	struct attachments rest;
};

/*
 * The typed text, with an attached file written into each `new` or `option` that takes a document.
 * That way it waits for a yes with the rest. It is the file that the option names, or for `new`
 * the first text file, if the option is not given.
 */
struct enclosed attachments_enclose(struct transaction *transaction, const char *typed,
				    struct attachments files);

/* Adds a note for each reason for which parts of the mail are not among its files. */
void attachments_tell_withheld(struct arena *arena, const struct incoming *incoming,
			       struct messages *notes);

#endif
