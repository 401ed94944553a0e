/* A sheet that a game master enters for a seat: "orders Ann:", and all that follows as it is. */
#ifndef TURNPOST_TABLE_ADJUDICATION_COMMANDS_ENTERED_SHEETS_H
#define TURNPOST_TABLE_ADJUDICATION_COMMANDS_ENTERED_SHEETS_H

#include "table/commands/context.h"

bool opens_entered_sheet(const struct command_context *context, const char *text);

/* Returns NULL, or why it is refused. The caller has made sure that the master is not blind. */
MUST_CHECK const struct message *entered_sheet_take(struct command_context *context,
						    const char *text);

#endif
