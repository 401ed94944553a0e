/*
 * Takes reports/ and `winners` from a turn's folder, on the disk or in a zip. It takes all of them
 * or none: after a refusal the transaction must be undone.
 */
#ifndef TURNPOST_TABLE_ADJUDICATION_DELIVERY_H
#define TURNPOST_TABLE_ADJUDICATION_DELIVERY_H

#include "table/documents/documents.h"

enum delivery_mode {
	DELIVER_DRAFTS,      /* the drafts for those whom the folder leaves out stay */
	DELIVER_ONLY_DRAFTS, /* they go, and so does a drafted ending */
	DELIVER_CORRECTIONS, /* to the turn last released; those that differ are sent at once */
};

/* These return NULL, or why they refuse. `notes` gets what the game master should be told. */

/* Has one file in memory at a time, and refuses a link or anything else that is no plain file. */
MUST_CHECK const struct message *deliver_folder(struct table *table, const char *folder,
						enum delivery_mode mode, struct messages *notes);
/* It may hold the turn's folder, what is in that, or what is in reports/. */
MUST_CHECK const struct message *deliver_zip(struct table *table, const struct attachment *zip,
					     enum delivery_mode mode, struct messages *notes);

/* Whether a file of this name is a report's text. */
bool is_message_name(struct arena *arena, const char *name);
bool is_markdown_name(struct arena *arena, const char *name);
/* Returns NULL, or why the file cannot be read as text. */
MUST_CHECK const struct message *text_of_file(struct arena *arena, const struct attachment *file,
					      const char **text);

#endif
