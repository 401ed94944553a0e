/*
 * What the other clauses of a text make of an order that its own clause gives for certain.
 * No catalogue can list the ways to take an order back, so this lists what is harmless instead:
 * courtesies, and grounds such as "he lied". Any other clause near an order puts it in doubt.
 */
#ifndef TURNPOST_TABLE_PARSE_SENTENCES_SURROUNDINGS_H
#define TURNPOST_TABLE_PARSE_SENTENCES_SURROUNDINGS_H

#include "table/parse/sentences/grammar.h"

/* A clause with no mention in it. */
struct remark {
	const struct token *start, *end;
	size_t sentence;
	size_t mentions_before;
	bool is_under_mention; /* it starts on the line after one */
};

NAMED_LIST(remarks, struct remark);

/* Sets `is_doubted` and `is_doubted_in_post` of the mentions. */
void surroundings_judge(const struct tokenizer *tokenizer, struct remarks remarks,
			struct mentions mentions);

#endif
