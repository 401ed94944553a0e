/* Text that is only polite, such as "Thanks!". */
#ifndef TURNPOST_TABLE_PARSE_TALK_COURTESY_H
#define TURNPOST_TABLE_PARSE_TALK_COURTESY_H

#include "table/parse/clauses.h"

/* Whether the text has no order and no command, and at most greetings, thanks and emoji. */
bool text_is_courtesy(const struct reader_state *state, const char *text);

/* Whether a courtesy only acknowledges our mail. "Good luck all" and "I think so" are talk. */
bool courtesy_is_thanks(struct arena *arena, const char *text);

#endif
