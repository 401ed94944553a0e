/* Takes the reports, and the corrections, that a game master has typed or attached. */
#ifndef TURNPOST_TABLE_ADJUDICATION_COMMANDS_TYPED_REPORTS_H
#define TURNPOST_TABLE_ADJUDICATION_COMMANDS_TYPED_REPORTS_H

#include "table/commands/context.h"

/* Whether a line of the text opens a report, as "report Ann:" does. */
bool has_typed_reports(const struct command_context *context, const char *text);

/* Returns NULL, or why they are all refused. `is_late` if the turn they were for has passed. */
MUST_CHECK const struct message *typed_reports_take(struct command_context *context,
						    const char *text, bool is_late);

#endif
