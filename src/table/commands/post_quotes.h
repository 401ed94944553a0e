/* Puts back the quotes that a reply answers, where they tell its readers nothing new. */
#ifndef TURNPOST_TABLE_COMMANDS_POST_QUOTES_H
#define TURNPOST_TABLE_COMMANDS_POST_QUOTES_H

#include "table/commands/context.h"

/*
 * `answered` has each quote's lines after ">", and then the line of the text that it stood above
 * after "=". A quote comes back only as far as it is part of a post in the context's thread that
 * the whole audience has heard, since any other may be our own mail.
 */
const char *post_with_quotes(const struct command_context *context, audience_t audience,
			     const char *text, const char *answered);

#endif
