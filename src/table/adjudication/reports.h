/*
 * Drafting, releasing and correcting reports. The caller has made sure that a game master who is
 * not blind, or the engine, is asking. After a refusal the transaction must be undone.
 */
#ifndef TURNPOST_TABLE_ADJUDICATION_REPORTS_H
#define TURNPOST_TABLE_ADJUDICATION_REPORTS_H

#include "model/letter.h"
#include "table/documents/documents.h"

/* The files that the report has stay, unless one of these has the same name. */
struct report_change {
	const char *text; /* NULL keeps the text */
	bool is_markdown;
	struct attachments files;
	struct strings discarded; /* the names of files to take off */
	bool keeps_files;         /* see report_correct */
};

/* Reads a seat's number or nickname, "all" or "gm", the last two in any language. */
MUST_CHECK bool owner_read(struct arena *arena, const struct vocabulary *vocabulary,
			   const char *word, viewer_t *owner);
/* The English for a typed word of the game's or the platform's, in any language; or the word. */
const char *word_in_english(struct arena *arena, const struct vocabulary *vocabulary,
			    const char *word);

/* Changes the draft for this turn. One that is left empty is dropped. */
MUST_CHECK const struct message *draft_change(struct table *table, viewer_t owner,
					      struct report_change change);
/* Puts a whole version in place of the owner's draft. */
void draft_replace(const struct table *table, const struct document *draft);
/* Fails if there is none. */
bool draft_discard(const struct table *table, viewer_t owner);

/* With winners, who may be nobody, the next release ends the game. NULL takes that back. */
void ending_draft(const struct table *table, const audience_t *winners);
MUST_CHECK bool ending_is_drafted(const struct table *table, audience_t *winners);

audience_t seats_without_drafts(const struct table *table);
/* Lists the drafts, and says who has none and whether the game is to end. */
void letter_add_drafts(struct letter *letter, const struct table *table);
/* Adds the drafts that the owner's next turn mail would have. */
void letter_add_preview(struct letter *letter, const struct table *table, viewer_t owner);

/* Mails all the drafts, whoever has none, and opens the next turn or ends the game. */
MUST_CHECK const struct message *reports_release(struct table *table);

/* Corrects a report of a turn that has been released. New files take the place of all its old,
 * unless the change keeps those. */
MUST_CHECK const struct message *report_correct(struct table *table, viewer_t owner, int turn,
						struct report_change change);
/* The same with a whole version, which has been stored. Fails if it is what stands already. */
bool report_replace(struct table *table, const struct document *report);

#endif
