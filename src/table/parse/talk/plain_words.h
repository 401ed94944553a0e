/* Words without their punctuation, and the catalogues' lists of words in every language. */
#ifndef TURNPOST_TABLE_PARSE_TALK_PLAIN_WORDS_H
#define TURNPOST_TABLE_PARSE_TALK_PLAIN_WORDS_H

#include "table/parse/clauses.h"

/* The text's first words, as text_fold gives them. Marks and emoji only part them. */
struct strings plain_words(struct arena *arena, const char *text, size_t most);

/* The same, but where they spell one of these names, such as "Back room", it is one word. */
struct strings plain_words_and_names(struct arena *arena, struct strings names, const char *text,
				     size_t most);

/* The words that an entry lists, folded. Some write a language that they never set. */
struct strings words_in_every_language(struct arena *arena, const char *id);
bool word_is_in_any_language(struct arena *arena, const char *id, const char *word);

#endif
