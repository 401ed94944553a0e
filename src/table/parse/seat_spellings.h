/* The names of seats, such as "France", as people type them in any of our languages. */
#ifndef TURNPOST_TABLE_PARSE_SEAT_SPELLINGS_H
#define TURNPOST_TABLE_PARSE_SEAT_SPELLINGS_H

#include "base/seat.h"
#include "base/text.h"
#include "i18n/language.h"

struct seat_spelling {
	seat_t seat;
	const struct language *language;
	const char *folded; /* as text_fold gives it, with "-" between words */
	const char *shown;
};

NAMED_LIST(seat_spellings, struct seat_spelling);

/* `names` are message ids, by seat. */
struct seat_spellings seat_spellings_of(struct arena *arena, struct strings names);

/* The seat whose name this word in lower case is, in any grammatical case; 0 unless just one. */
seat_t seat_called(struct arena *arena, struct seat_spellings spellings, const char *word);

#endif
