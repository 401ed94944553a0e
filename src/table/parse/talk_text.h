/* Reads the text of talk, and refuses any that may hold what was not meant for its listeners. */
#ifndef TURNPOST_TABLE_PARSE_TALK_TEXT_H
#define TURNPOST_TABLE_PARSE_TALK_TEXT_H

#include "table/parse/clauses.h"

/*
 * Sets the command's text. Returns NULL, or why it is refused: talk runs to the end of the message,
 * so nothing in it may look as if it was meant as an order.
 */
MUST_CHECK const struct message *read_talk(const struct reader_state *state,
					   struct command *command, const char *opening,
					   struct strings later_lines);

#endif
