/* Changing the sheet that a seat has sent for the open turn. Every version is kept. */
#ifndef TURNPOST_TABLE_ADJUDICATION_SHEETS_H
#define TURNPOST_TABLE_ADJUDICATION_SHEETS_H

#include "model/letter.h"
#include "table/documents/documents.h"

#define MOST_SHEET_BYTES 1048576
/* What was typed beside a sheet that came as a file. */
#define SHEET_NOTE "note.txt"

/* The files that the sheet has stay, unless one of these has the same name. */
struct sheet_change {
	const char *text; /* NULL keeps the text */
	struct attachments files;
	const char *discarded; /* the name of a file to take off, or NULL */
	bool is_by_master;
};

/* Returns NULL, or why this seat can send no sheet now. */
MUST_CHECK const struct message *sheet_check_seat(const struct table *table, seat_t seat);

/*
 * Every sheet passes through here. Returns NULL, or why it is refused, and the transaction must
 * then be undone. `is_new` says whether it differs from the one that stood.
 */
MUST_CHECK const struct message *sheet_take(struct table *table, struct member *player,
					    struct sheet_change change, struct letter *receipt,
					    bool *is_new);

/* Leaves the seat owing one. Returns NULL, or why not. */
MUST_CHECK const struct message *sheet_withdraw(struct table *table, struct member *player);

#endif
