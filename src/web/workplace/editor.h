/* The page that has one seat's sheet beside the editor and the preview of its report. */
#ifndef TURNPOST_WEB_WORKPLACE_EDITOR_H
#define TURNPOST_WEB_WORKPLACE_EDITOR_H

#include "table/request/documents/edits.h"
#include "web/workplace/turn.h"

#define EDITOR_TEMPLATE "web/workplace/editor.html"

struct editor {
	struct worked_turn turn;
	viewer_t owner;
	const struct document *report; /* NULL if there is none yet */
	/* What the form held, if that is not what is stored; or NULL. */
	const struct document_edit *unsaved;
};

/* Reads ?turn=N&seat=WORD. Fails as worked_turn_load does, and for an unknown reader. */
MUST_CHECK bool editor_open(const struct exchange *exchange, struct editor *editor);

/* `is_brief` leaves out the long texts that a save cannot have changed. */
json_t *editor_values(const struct exchange *exchange, const struct editor *editor, bool is_brief);

/* The seat after the editor's that has no report, going round; or 0. */
seat_t editor_next_missing(const struct editor *editor);

#endif
