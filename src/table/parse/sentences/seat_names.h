/* Nicknames as people write them: inflected, in another alphabet, or mistyped. */
#ifndef TURNPOST_TABLE_PARSE_SENTENCES_SEAT_NAMES_H
#define TURNPOST_TABLE_PARSE_SENTENCES_SEAT_NAMES_H

#include "table/parse/seat_spellings.h"

struct seat_names {
	struct arena *arena;
	struct strings letters; /* "б=b" for each letter that is not Latin */
	struct strings nicks; /* folded and in Latin letters, and after them the seats' own names */
	LIST_OF(seat_t) seats; /* one for each of those */
};

struct seat_names seat_names_of(struct arena *arena, struct strings nicks,
				struct seat_spellings spellings);

/* Words are as text_fold gives them. Each of these gives 0 unless just one seat fits. */

seat_t seat_spelt(const struct seat_names *names, const char *word);
/* "Боба" and "Bobowi" for Bob, but not "Bob". */
seat_t seat_inflected(const struct seat_names *names, const struct language *language,
		      const char *word);
/* By a typo, by the start of the name, or by its sound. */
seat_t seat_guessed(const struct seat_names *names, const char *word);

#endif
