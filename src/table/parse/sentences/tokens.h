/* Cuts text into words and marks, and says what each word can mean to one seat. */
#ifndef TURNPOST_TABLE_PARSE_SENTENCES_TOKENS_H
#define TURNPOST_TABLE_PARSE_SENTENCES_TOKENS_H

#include "table/parse/forms/stretches.h"
#include "table/parse/sentences/lexicon.h"
#include "table/parse/sentences/seat_names.h"
#include "table/parse/vocabulary.h"

/* A line, or what lies between its semicolons. */
struct passage {
	const char *text;
	size_t line;
	const char *order; /* as the game would be sent it, if it is written like an order */
	bool is_exact;     /* that order needs no grammar */
	bool adds;         /* it follows `also` */
};

NAMED_LIST(passages, struct passage);

enum token_type {
	TOKEN_WORD,  /* or a phrase */
	TOKEN_EXACT, /* a whole passage, or a stretch of one */
	TOKEN_COMMA,
	TOKEN_COLON,
	TOKEN_PAUSE, /* a dash, an emoji and the like */
	TOKEN_STOP,
	TOKEN_QUESTION,
};

/* An order that a verb starts. */
struct opening {
	const char *words; /* "" where the arguments are the whole order, as in "e2 e4" */
	bool stands_alone;
	bool is_loose; /* the verb only suggests it */
	bool is_alias; /* the seat has the verb by its role or by a ballot */
};

NAMED_LIST(openings, struct opening);

struct token {
	enum token_type type;
	const char *text; /* folded */
	size_t passage;
	const struct language *language;
	kinds_t kinds;
	struct openings openings;
	const char *argument; /* as an order would have it; NULL if it is none */
	const struct stretch *stretch;
	seat_t seat;
	bool is_verb; /* though perhaps of another's role, and so with no openings */
	bool is_pointer, is_grounds, is_showing;
	bool is_line_break; /* a mark that was not typed */
	bool is_inflected, is_doubtful, is_phrase, is_capital;
	bool is_bold, is_quoted, is_bracketed, starts_line;
};

NAMED_LIST(tokens, struct token);

struct tokenizer {
	struct arena *arena;
	const struct vocabulary *vocabulary;
	struct seat_names seats;
	struct order_aliases aliases;
	struct strings game_words, folded_names;
	struct matcher *matcher; /* NULL unless orders are found by the game's forms */
};

struct tokenizer tokenizer_for(struct arena *arena, const struct vocabulary *vocabulary);

/* Every sentence ends in a stop or a question mark. Each line is read in the language it is in. */
struct tokens tokens_read(const struct tokenizer *tokenizer, struct passages passages);

/* An unknown word as the verb, or else the argument, that it is a slip for. False if none is. */
bool token_correct(const struct tokenizer *tokenizer, struct token *token, bool as_verb);

static inline bool token_is_unknown(const struct token *token)
{
	return token->type == TOKEN_WORD && !token->kinds && !token->is_verb && !token->argument;
}

static inline bool token_ends_sentence(const struct token *token)
{
	return token->type >= TOKEN_STOP;
}

#endif
