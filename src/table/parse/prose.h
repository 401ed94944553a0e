/* Reads all of a message that is no command: orders in a player's own words, and the prose. */
#ifndef TURNPOST_TABLE_PARSE_PROSE_H
#define TURNPOST_TABLE_PARSE_PROSE_H

#include "table/parse/clauses.h"

/*
 * `lines` are as written, and NULL where a command took them. With a view in the vocabulary it
 * fills in the orders and what was not read. Returns NULL, or why the message is refused.
 */
MUST_CHECK const struct message *prose_read(const struct reader_state *state, struct strings lines,
					    struct passages passages);

#endif
