/* A sheet or a report as values for web/documents/document.html. */
#ifndef TURNPOST_WEB_DOCUMENTS_SHOWN_H
#define TURNPOST_WEB_DOCUMENTS_SHOWN_H

#include "i18n/format.h"
#include "table/documents/documents.h"
#include "web/http/exchange.h"

/* How much of a text a page shows: among several others, as one of a few, and by itself. */
#define SHOWN_IN_BRIEF 12000
#define SHOWN_AT_LENGTH 200000
#define SHOWN_WHOLE 2000000

/* What all the documents on a page share. */
struct showing {
	struct arena *arena;
	const struct table *table;
	viewer_t viewer; /* for whom a heading says "your" */
	struct reader reader;
	const char *root;
	const char *after_link; /* in the demo, a game master's link must say whose it is */
};

/* For the exchange's member. */
struct showing showing_for(const struct exchange *exchange);
void showing_put_words(const struct showing *showing, json_t *object, const char *name,
		       const struct message *message);

/*
 * A new reference, or JSON false for a NULL document. A text of more than `most` bytes is cut, and
 * can be downloaded. The caller has made sure that the member may read it.
 */
json_t *document_shown(const struct showing *showing, const struct document *document,
		       int64_t most);
/* Shows this text in place of the document's own. */
void shown_put_text(struct arena *arena, json_t *shown, const char *text, bool is_markdown);

/* Changes with the texts and files of these, and holds no id. */
const char *documents_stamp(struct arena *arena, struct documents documents);

#endif
