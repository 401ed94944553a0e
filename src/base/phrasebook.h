/* The embedded PO files of each language, read on first use and kept for the process's life. */
#ifndef TURNPOST_BASE_PHRASEBOOK_H
#define TURNPOST_BASE_PHRASEBOOK_H

#include "base/language.h"

/* The wording of an id for the count n, or NULL if this language has none. */
const char *phrase_find(const struct language *language, const char *id, int64_t n);

/* One way to type an English word of an order. */
struct gloss {
	const char *folded; /* as text_fold gives it */
	const char *english;
};

struct glosses {
	struct gloss *items;
	size_t count;
};

/* Every word in the wording of each id SCOPE.WORD. The scope must hold "word". */
struct glosses glosses_of(const struct language *language, const char *scope);

#endif
