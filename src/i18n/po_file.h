/* The embedded PO files of each language, read on first use and kept for the process's life. */
#ifndef TURNPOST_I18N_PO_FILE_H
#define TURNPOST_I18N_PO_FILE_H

#include "i18n/added_phrases.h"

/* The wording of an id for the count n, or NULL if this language has none. */
const char *phrase_find(const struct language *language, const char *id, int64_t n);

/* The ids that start with this prefix, in alphabetical order. */
struct strings phrase_ids(struct arena *arena, const struct language *language, const char *prefix);

/* Every word in the wording of each id SCOPE.WORD. The scope must hold "word". */
struct translated_words translated_words_of(const struct language *language, const char *scope);

#endif
