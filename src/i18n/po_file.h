/* The embedded PO files of each language, read on first use and kept for the process's life. */
#ifndef TURNPOST_I18N_PO_FILE_H
#define TURNPOST_I18N_PO_FILE_H

#include "base/text.h"
#include "i18n/language.h"

/* The wording of an id for the count n, or NULL if this language has none. */
const char *phrase_find(const struct language *language, const char *id, int64_t n);

/* The ids that start with this prefix, in alphabetical order. */
struct strings phrase_ids(struct arena *arena, const struct language *language, const char *prefix);

/* One way to type an English word of an order. */
struct translated_word {
	const char *folded; /* as text_fold gives it */
	const char *english;
};

NAMED_LIST(translated_words, struct translated_word);

/* Every word in the wording of each id SCOPE.WORD. The scope must hold "word". */
struct translated_words translated_words_of(const struct language *language, const char *scope);

#endif
