/* Brings typed orders into the form that games take (see view.h), and helps games to read them. */
#ifndef TURNPOST_GAMES_KIT_ORDERS_H
#define TURNPOST_GAMES_KIT_ORDERS_H

#include "games/api/view.h"

/*
 * Splits a line at ";" and drops empty orders. Letter case, spare spaces and commas, a final full
 * stop, a list bullet, unusual spaces, typographic dashes and quotes, and Cyrillic look-alikes in a
 * cell's name are evened out.
 */
struct strings orders_split(struct arena *arena, const char *line);

/* The same for one game: an order's free text is kept as typed, and runs to the end of the line. */
struct strings orders_read(struct arena *arena, const struct game_views *views, const char *line);

/* An order with its free text, which is put on one line. */
const char *orders_add_text(struct arena *arena, const char *order, const char *text);

/* The text after any white space, and after a list bullet too. It must be valid UTF-8. */
const char *orders_skip_spaces(const char *text);
const char *orders_skip_bullet(const char *line);

/* Each takes the first of the words if it is what is wanted, and otherwise changes nothing. */
bool words_take(struct strings *words, const char *word);
MUST_CHECK bool words_take_number(struct strings *words, int least, int most, int *number);

/* Fills in the refusal, and returns false for `check` to return. */
static inline bool orders_refuse(struct refusal *refusal, const struct message *reason,
				 size_t order)
{
	*refusal = (struct refusal){reason, order};
	return false;
}

#endif
