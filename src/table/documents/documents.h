/* Finding and storing the sheets and reports of an adjudicated game. */
#ifndef TURNPOST_TABLE_DOCUMENTS_DOCUMENTS_H
#define TURNPOST_TABLE_DOCUMENTS_DOCUMENTS_H

#include "games/api/adjudication.h"
#include "store/files/documents.h"
#include "table/core/table.h"

#define MOST_DOCUMENT_FILES 100
#define NO_TEXT_VERSION "none"

/* Whether it is such a game, and has started. The rest is only for these. */
bool table_is_adjudicated(const struct table *table);
/* Whether sheets are being taken, or else reports awaited. Neither holds once the game is over. */
bool turn_is_open(const struct table *table);
bool turn_is_closed(const struct table *table);
/* The latest turn whose reports can have gone out; -1 if there is none. */
int turn_last_released(const struct table *table);

/* These say nothing of who may read what they find: see document_is_for. */
struct documents table_documents(const struct table *table, struct document_search search);
/* These return NULL if there is none. */
const struct document *table_document(const struct table *table, enum document_kind kind,
				      viewer_t owner, int turn);
const struct document *table_draft(const struct table *table, viewer_t owner);
/* Everyone's: this turn's drafts, and what stands for a turn. */
struct documents table_drafts(const struct table *table);
struct documents table_sheets(const struct table *table, int turn);
struct documents table_reports(const struct table *table, int turn);
/* The owner's, or NULL. */
const struct document *document_among(struct documents documents, viewer_t owner);
/* The seats with a sheet that stands in this turn. */
audience_t seats_with_sheets(const struct table *table);

bool document_is_for(const struct document *document, viewer_t viewer);

/* Its text, read into `arena`; "" if it has none. */
const char *document_text(const struct table *table, struct arena *arena,
			  const struct document *document);
bool document_is_markdown(const struct document *document);
/* What tells one text from another, so that an editor can say which it began from. Takes NULL. */
const char *document_version(struct arena *arena, const struct document *document);
const char *text_version(struct arena *arena, const char *text, bool is_markdown);
/* NULL if it has none. Names that differ only in their ASCII case are the same. */
const struct document_file *document_file_named(const struct document *document, const char *name);
struct file_refs document_file_refs(struct arena *arena, const struct document *document);
/* Of its text, if it has one, and then of its files. */
struct strings document_hashes(struct arena *arena, const struct document *document);
bool documents_are_alike(const struct document *one, const struct document *other);

/* A version to change and add, with the text and files of `former`, which may be NULL. */
struct document document_after(const struct table *table, const struct document *former,
			       struct document blank);

/*
 * These store something as part of a version that is yet to be added. A file takes the place of one
 * with the same name. They return NULL, or why it cannot be kept.
 */
MUST_CHECK const struct message *document_put_text(struct table *table, struct document *document,
						   const char *text, bool is_markdown);
MUST_CHECK const struct message *document_put_file(struct table *table, struct document *document,
						   const struct attachment *file);
/* Fails if it has no file of that name. */
bool document_drop_file(struct arena *arena, struct document *document, const char *name);

/* Lets a report's readers fetch its files, or takes that back. */
void report_set_readable(const struct table *table, const struct document *report,
			 bool is_readable);
/* After a rollback: makes drafts again of the reports that are now ahead of the game. */
void reports_take_back(const struct table *table);

/* "Ann", "everyone" or "the game masters". */
const struct message *owner_message(struct arena *arena, viewer_t owner);

#endif
