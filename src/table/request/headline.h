/* The subject and first line of an answer, which show on a locked phone. */
#ifndef TURNPOST_TABLE_REQUEST_HEADLINE_H
#define TURNPOST_TABLE_REQUEST_HEADLINE_H

#include "table/commands/context.h"

/* Says what now stands, as far as everyone at the table may know it. */
void answer_add_headline(const struct command_context *context, bool refused, bool held_orders);

#endif
