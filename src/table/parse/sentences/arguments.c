#include "table/parse/sentences/arguments.h"

#include <string.h>

/* More than any order has, and bounds each look ahead. */
#define MOST_TOKENS 40

#define SMALL_WORDS (IDLE_WORDS | WORD_LINK | WORD_ARTICLE | WORD_SELF | WORD_NEW)

enum argument_sort argument_sort(const struct token *token)
{
	const char *words = token->argument;

	if (token->seat)
		return SORT_SEAT;
	if (!words[strspn(words, "0123456789")])
		return SORT_NUMBER;
	return strpbrk(words, "0123456789") ? SORT_PLACE : SORT_WORD;
}

static bool is_mark(const struct token *token)
{
	return token->type >= TOKEN_COMMA && !token_ends_sentence(token);
}

static bool ends_clause(const struct token *token)
{
	return token->type >= TOKEN_COMMA ||
	       (token->kinds & (WORD_JOINER | WORD_CONTRAST | WORD_REASON | WORD_INSTEAD));
}

/* A nickname or an answer may be a small word too, as Will is. */
static bool is_argument(const struct token *token, bool is_first)
{
	if (!token->argument ||
	    (token->kinds && !is_first && !token->is_capital && argument_sort(token) == SORT_SEAT))
		return false;
	if (!token->seat && (token->kinds & (WORD_LINK | WORD_FROM | WORD_JOINER)))
		return false;
	if (token->kinds & (WORD_YES | WORD_NO))
		return is_first;
	return !(token->kinds & SMALL_WORDS) || !token[1].seat;
}

static const struct token *after_small_words(const struct token *token)
{
	for (int i = 0; i < MOST_TOKENS && (token->kinds & SMALL_WORDS) && !token->is_verb &&
			!is_argument(token, true);
	     i++)
		token++;
	return token;
}

/* Whether the next clause only goes on with a list, as in "accuse Bo, yellow and white". */
static bool lists_more(const struct tokenizer *tokenizer, const struct token *token)
{
	bool has_argument = false;

	for (int i = 0; i < MOST_TOKENS && !ends_clause(token); i++, token++) {
		bool fits = is_argument(token, false) && !token->is_verb &&
			    !(token->seat && token->seat == tokenizer->vocabulary->seat);

		if (token->starts_line ||
		    (!fits && (token->is_verb ||
			       !(token->kinds & (WORD_LINK | WORD_ARTICLE | WORD_FILLER)))))
			return false;
		has_argument |= fits;
	}
	return has_argument;
}

static void add(const struct tokenizer *tokenizer, struct order_arguments *arguments,
		const struct token *token, bool is_origin)
{
	struct order_argument argument = {token->argument, argument_sort(token)};

	arguments->is_doubtful |= token->is_doubtful;
	PUSH(tokenizer->arena, arguments->list, argument);

	/* "to 1a from 1c" */
	struct order_argument *items = arguments->list.items;

	for (size_t i = arguments->list.count - 1;
	     is_origin && i && items[i - 1].sort == SORT_PLACE; i--) {
		items[i] = items[i - 1];
		items[i - 1] = argument;
	}
}

/* "Dan (4)" and "4 (Dan)" name one seat. Where the two differ, the name is the better guess. */
static bool take_gloss(struct order_arguments *arguments, const struct token *token)
{
	if (!arguments->list.count || token->type != TOKEN_PAUSE || !token[1].is_bracketed ||
	    !token[1].argument || token[2].type != TOKEN_PAUSE)
		return false;

	struct order_argument *last = &arguments->list.items[arguments->list.count - 1];
	enum argument_sort sort = argument_sort(token + 1);

	if (!(last->sort == SORT_SEAT && sort == SORT_NUMBER) &&
	    !(last->sort == SORT_NUMBER && sort == SORT_SEAT))
		return false;
	arguments->is_doubtful |= !text_equal(last->words, token[1].argument);
	*last = (struct order_argument){sort == SORT_SEAT ? token[1].argument : last->words,
					SORT_SEAT};
	return true;
}

/* A word that is no argument as it stands, but may be meant as one. */
static bool guess(const struct tokenizer *tokenizer, struct token *token, seat_t named)
{
	if (token_is_unknown(token))
		return token_correct(tokenizer, token, false);
	token->seat = token->kinds & WORD_MYSELF    ? tokenizer->vocabulary->seat
		      : token->kinds & WORD_PRONOUN ? named
						    : 0;
	token->argument = text_format(tokenizer->arena, "%d", token->seat);
	token->is_doubtful = true;
	return token->seat && tokenizer->vocabulary->views->names_seats;
}

/* Takes "from" and what it leads to, and returns the last token taken; or NULL. */
static const struct token *take_origin(const struct tokenizer *tokenizer,
				       struct order_arguments *arguments, const struct token *from)
{
	const struct token *origin = after_small_words(from + 1);
	struct token guessed = *origin;

	/* "from Bob to Dan" names the old choice. */
	if (origin->seat ||
	    (token_is_unknown(origin) && guess(tokenizer, &guessed, 0) && guessed.seat))
		return origin;
	if (!origin->argument)
		return NULL;
	if (argument_sort(origin) != SORT_PLACE) {
		if (from->argument)
			add(tokenizer, arguments, from, false);
		return from;
	}
	add(tokenizer, arguments, origin, true);
	return origin;
}

struct order_arguments order_arguments_read(const struct tokenizer *tokenizer,
					    const struct token *first, seat_t named)
{
	struct order_arguments arguments = {.end = first};
	bool has_skipped = false, has_comma = false;

	for (const struct token *token = first, *taken; token < first + MOST_TOKENS; token++) {
		bool is_first = !arguments.list.count;
		struct token guessed = *token;

		if (is_argument(token, is_first)) {
			add(tokenizer, &arguments, token, false);
		} else if (take_gloss(&arguments, token)) {
			token += 2;
		} else if ((token->kinds & WORD_FROM) &&
			   (taken = take_origin(tokenizer, &arguments, token))) {
			token = taken;
			has_skipped = true;
		} else if (is_mark(token) || (token->kinds & WORD_JOINER)) {
			if (!(is_first && is_mark(token)) && !lists_more(tokenizer, token + 1) &&
			    !(is_mark(token) && is_mark(token + 1)))
				break;
			if (token->argument)
				add(tokenizer, &arguments, token, false);
			has_comma |= is_first && token->type == TOKEN_COMMA;
			continue;
		} else if (!token->is_verb && !(token->kinds & WORD_MYSELF) &&
			   (token->kinds & (SMALL_WORDS | (is_first ? WORD_PREDICATE : 0)))) {
			/* "Thanks Bob" is not aimed at him. */
			if ((token->kinds & WORD_COURTESY) && !(token->kinds & WORD_FILLER))
				break;
			has_skipped = true;
			continue;
		} else if (token->type == TOKEN_WORD && !token->is_verb && !arguments.is_guessed &&
			   (is_first || token_is_unknown(token)) &&
			   guess(tokenizer, &guessed, named) && (is_first || !guessed.seat)) {
			add(tokenizer, &arguments, &guessed, false);
			arguments.is_guessed = true;
		} else {
			break;
		}
		arguments.end = token + 1;
		arguments.has_links |= has_skipped;
		arguments.is_doubtful |= has_comma;
	}
	return arguments;
}
