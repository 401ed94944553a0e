/* Nicknames as people write them: inflected, in another alphabet, or mistyped. */
#ifndef TURNPOST_TABLE_PARSE_SENTENCES_SEAT_NAMES_H
#define TURNPOST_TABLE_PARSE_SENTENCES_SEAT_NAMES_H

#include "base/seat.h"
#include "base/text.h"
#include "i18n/language.h"

struct seat_names {
	struct arena *arena;
	struct strings letters; /* "б=b" for each letter that is not Latin */
	struct strings nicks;   /* by seat, folded and in Latin letters */
};

struct seat_names seat_names_of(struct arena *arena, struct strings nicks);

/* Words are as text_fold gives them. Each of these gives 0 unless just one seat fits. */

seat_t seat_spelt(const struct seat_names *names, const char *word);
/* "Боба" and "Bobowi" for Bob, but not "Bob". */
seat_t seat_inflected(const struct seat_names *names, const struct language *language,
		      const char *word);
/* By a typo, by the start of the name, or by its sound. */
seat_t seat_guessed(const struct seat_names *names, const char *word);

#endif
