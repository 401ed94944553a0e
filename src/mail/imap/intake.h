/* Brings one message from a polled folder into the inbox, if it is meant for us. */
#ifndef TURNPOST_MAIL_IMAP_INTAKE_H
#define TURNPOST_MAIL_IMAP_INTAKE_H

#include "mail/imap/folder.h"
#include "table/core/transaction.h"

enum intake_outcome {
	INTAKE_STORED,
	INTAKE_LEFT,    /* it is not ours */
	INTAKE_PUT_OFF, /* it is large and bears on no game, so only its beginning was fetched */
	/* After these, imap_trouble says more. */
	INTAKE_NOT_FETCHED,
	INTAKE_NOT_STORED,
};

struct intake {
	enum intake_outcome outcome;
	int64_t id_to_file; /* its row in the inbox, or 0 if it must stay in its folder */
};

/* It borrows a second connection to the database, beside the transaction's. */
struct intake imap_intake(const struct transaction *transaction, const struct imap_folder *folder,
			  const struct imap_entry *entry, bool may_put_off);

#endif
