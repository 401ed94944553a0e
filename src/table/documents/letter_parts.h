/* Puts sheets and reports into letters. The caller has made sure that the reader may see them. */
#ifndef TURNPOST_TABLE_DOCUMENTS_LETTER_PARTS_H
#define TURNPOST_TABLE_DOCUMENTS_LETTER_PARTS_H

#include "model/letter.h"
#include "table/documents/documents.h"

const struct message *document_heading(struct arena *arena, const struct document *document,
				       viewer_t reader);
/* Its text under a heading, and its files as attachments. */
void letter_add_document(struct letter *letter, struct arena *arena,
			 const struct document *document);
void letter_add_document_text(struct letter *letter, struct arena *arena,
			      const struct document *document);
/* "12 lines, 340 bytes". */
const struct message *document_size_message(struct arena *arena, const struct document *document);
/* That, with a line for each file. `id` has {size} and {owner}. */
const struct message *document_summary(struct arena *arena, const char *id,
				       const struct document *document);

/* The reports of a turn that are for the viewer: their own, and then the one for all. */
void letter_add_reports(struct letter *letter, const struct table *table, viewer_t viewer,
			int turn);
/* For a game master: how many sheets have come, and who has sent none. */
void letter_add_sheet_count(struct letter *letter, const struct table *table, int turn);
/* That, with the short ones in full, and all of them in a zip. */
void letter_add_all_sheets(struct letter *letter, const struct table *table, int turn);
/* Whether a zip that we mail for this game could have the name. */
bool is_name_of_our_zip(const struct table *table, const char *name);
/* Says what the reader's seat has sent for the open turn. */
void letter_add_standing_sheet(struct letter *letter, const struct table *table);

/* Adds what the member's turn mail has. One who has been away also gets what they missed. */
void letter_add_turn_documents(struct letter *letter, const struct table *table,
			       const struct member *member, bool has_been_away);

#endif
