/* Changes to a sheet or a report that come from a form or a program, and so need no parsing. */
#ifndef TURNPOST_TABLE_REQUEST_DOCUMENTS_EDITS_H
#define TURNPOST_TABLE_REQUEST_DOCUMENTS_EDITS_H

#include "table/request/stop.h"

enum edit_kind {
	EDIT_SHEET,
	EDIT_DRAFT,
	EDIT_CORRECTION,
	/* For these two the request's one file is a zip of the turn's folder. */
	EDIT_DRAFTS_BY_ZIP,
	EDIT_CORRECTIONS_BY_ZIP,
};

/* The request's files are added to the document. */
struct document_edit {
	enum edit_kind kind;
	int turn;
	viewer_t owner;   /* of a report */
	const char *text; /* NULL keeps the text */
	bool is_markdown;
	const char *version;      /* of the text that its writer began from; NULL for any */
	struct strings discarded; /* the names of files to take off */
	bool replaces_drafts;     /* a zip may do so */
};

/* Makes it the request's, with a text that tells it from every other edit. */
void request_set_edit(struct arena *arena, struct request *request, struct document_edit edit);

/* It is stale if its turn has passed, or if it would overwrite a text that its writer never saw. */
struct stop take_edit(struct command_context *context, const struct request *request);

#endif
