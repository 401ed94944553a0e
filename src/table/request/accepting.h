/* Carrying out an offer. */
#ifndef TURNPOST_TABLE_REQUEST_ACCEPTING_H
#define TURNPOST_TABLE_REQUEST_ACCEPTING_H

#include "store/people/questions.h"
#include "table/commands/context.h"

/* Carries out an offer that the caller has said yes to. Returns NULL, or why it cannot be. */
MUST_CHECK const struct message *offer_accept(struct command_context *context,
					      const struct question *offer);

#endif
