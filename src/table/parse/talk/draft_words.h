/* The word that says what becomes of a draft. */
#ifndef TURNPOST_TABLE_PARSE_TALK_DRAFT_WORDS_H
#define TURNPOST_TABLE_PARSE_TALK_DRAFT_WORDS_H

#include "table/parse/clauses.h"

/* As of "Thanks, everyone", which may be no more than thanks. No draft offers it. */
#define DRAFT_WORD_IN_DOUBT "?"

/*
 * "table", "team", "dead", "master", "unsigned", "here", "there", "yes", "no" or one of `channels`,
 * if that is all that the text says, as "To the table, please!" does in any language. Otherwise
 * NULL.
 */
const char *draft_word_read(const struct reader_state *state, struct strings channels,
			    const char *text);

#endif
