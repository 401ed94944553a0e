/* Gathers what a verb is aimed at: the names, places and numbers among the words after it. */
#ifndef TURNPOST_TABLE_PARSE_SENTENCES_ARGUMENTS_H
#define TURNPOST_TABLE_PARSE_SENTENCES_ARGUMENTS_H

#include "table/parse/sentences/tokens.h"

/* Words that change nothing, wherever they stand. */
#define IDLE_WORDS (WORD_FILLER | WORD_COURTESY | WORD_CORRECTION | WORD_ALSO | WORD_FOOTER)

enum argument_sort {
	SORT_SEAT,
	SORT_NUMBER,
	SORT_PLACE, /* a cell, or the like */
	SORT_WORD,
};

struct order_argument {
	const char *words;
	enum argument_sort sort;
};

struct order_arguments {
	LIST_OF(struct order_argument) list;
	const struct token *end; /* the first that is no part of them */
	bool is_guessed;         /* a typo was put right, or a pronoun filled in */
	bool is_doubtful;
	bool has_links; /* small words were left out */
};

/* `named` is the only seat that the text has named so far, for "him" and "her"; or 0. */
struct order_arguments order_arguments_read(const struct tokenizer *tokenizer,
					    const struct token *first, seat_t named);

enum argument_sort argument_sort(const struct token *token);

#endif
