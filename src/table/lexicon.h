/* The words that mean something at one table, and how far a line is made of them. */
#ifndef TURNPOST_TABLE_LEXICON_H
#define TURNPOST_TABLE_LEXICON_H

#include "games/view.h"

struct lexicon {
	const struct game_views *views; /* NULL when no game is in question */
	struct strings nicks;           /* by seat */
};

/* Words and orders passed to these are as orders_split gives them. */

/* The seat that a nickname or a number names, or 0. */
seat_t lexicon_seat(struct arena *arena, const struct lexicon *lexicon, const char *word);

/* Whether a word belongs to the game or the platform, and so can be nobody's nickname. */
bool lexicon_reserves(struct arena *arena, const struct lexicon *lexicon, const char *word);

/* Whether an order of the game, or a command of the platform, starts with this word. */
bool lexicon_starts_order(const struct lexicon *lexicon, const char *word);

enum likeness {
	LIKE_CHAT,
	LIKE_ORDER,   /* it seems meant as an order, though some of its words are none of the game's
		       */
	NEARLY_ORDER, /* it is made of the game's words, give or take a typo */
};

enum likeness lexicon_judge(struct arena *arena, const struct lexicon *lexicon, const char *order);

/* The order with seat numbers in place of nicknames. */
const char *lexicon_number_seats(struct arena *arena, const struct lexicon *lexicon,
				 const char *order);

/* The order with each word put right that is near one of the game's, and the rest left out. */
const char *lexicon_correct(struct arena *arena, const struct lexicon *lexicon, const char *order);

#endif
