/* Sorts a member's mail, or a post, into talk, orders and commands. */
#ifndef TURNPOST_TABLE_REQUEST_POSTS_H
#define TURNPOST_TABLE_REQUEST_POSTS_H

#include "table/parse/message.h"
#include "table/request/request.h"

/*
 * As message_parse, but a post and the word that sends a draft each become a command. Talk that
 * must wait is left in the context's `held`.
 */
MUST_CHECK const struct message *posts_parse(struct command_context *context,
					     const struct request *request,
					     const struct vocabulary *vocabulary,
					     struct parsed_message *parsed);

/* The command of talk, of which there is at most one; or NULL. */
const struct command *talk_among(const struct parsed_message *parsed);

#endif
