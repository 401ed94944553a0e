/* Reading whose sheet or report a command is about. */
#ifndef TURNPOST_TABLE_ADJUDICATION_COMMANDS_OWNERS_H
#define TURNPOST_TABLE_ADJUDICATION_COMMANDS_OWNERS_H

#include "table/adjudication/reports.h"
#include "table/commands/context.h"

/* Returns NULL, or says which seats there are. */
MUST_CHECK static inline const struct message *
context_read_owner(const struct command_context *context, const char *word, viewer_t *owner)
{
	struct vocabulary vocabulary = table_vocabulary(context->table, NULL);

	return owner_read(context->arena, &vocabulary, word, owner)
		       ? NULL
		       : context_read_seat(context, word, owner);
}

#endif
