/* In an adjudicated game, a request's text may be a sheet or reports, and not commands. */
#ifndef TURNPOST_TABLE_REQUEST_DOCUMENTS_TAKING_DOCUMENTS_H
#define TURNPOST_TABLE_REQUEST_DOCUMENTS_TAKING_DOCUMENTS_H

#include "table/adjudication/commands/typed_sheets.h"
#include "table/request/stop.h"

/* Whether the asker has this role in such a game. */
bool is_adjudicated_for(const struct command_context *context, enum role role);
/* Whether they are known well enough, and the game is as these traits of a command need it. */
struct stop check_asker(const struct command_context *context, const struct request *request,
			unsigned traits);
struct stop take_sheet(struct command_context *context, const struct request *request,
		       struct typed_sheet typed);

/* Takes any that the request holds. `has_commands` says whether its text is still to be read. */
struct stop take_documents(struct command_context *context, struct request *request,
			   bool *has_commands);

/*
 * A mail's text is found in two ways: as orders and talk want it, which the request has, and as it
 * was written. This says whether the second is the one to take.
 */
bool takes_text_as_written(const struct command_context *context, const struct request *request,
			   const char *as_written, bool is_cut_at_end);

/* Whether it asks only if a text from the player's own address is to replace their sheet. */
bool question_is_about_sheet(const struct question *question);

/*
 * For a reply to a question. Whether its yes or no is only the start of a new sheet, and the
 * question as it stands if the reply is to add its text to the sheet, or else NULL.
 */
bool consent_opens_sheet(const struct command_context *context, const char *text, const char *rest);
const struct question *question_if_adding(struct arena *arena, const struct question *question,
					  const char *text);

#endif
