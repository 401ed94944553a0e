/* The words that mean something at one table, and how far a line is made of them. */
#ifndef TURNPOST_TABLE_LEXICON_H
#define TURNPOST_TABLE_LEXICON_H

#include "games/view.h"

struct lexicon {
	const struct game_views *views; /* NULL when no game is in question */
	struct strings nicks;           /* by seat */
	struct strings names;           /* as view_names gives them for whoever is writing */
	bool for_master;                /* the words of a game master's orders count too */
};

struct member;
struct table;

/* The words that this member, who may be NULL, can use at the table. */
struct lexicon table_lexicon(const struct table *table, const struct member *member);

/* Words and orders passed to these are as orders_split gives them. */

/* The seat that a nickname or a number names, or 0. */
seat_t lexicon_seat(struct arena *arena, const struct lexicon *lexicon, const char *word);

/* Whether a word names a seat, or is one of the game's own in English. */
bool lexicon_knows(struct arena *arena, const struct lexicon *lexicon, const char *word);

/* Whether a word belongs to the game or the platform, in any language, and so can be nobody's
 * nickname. */
bool lexicon_reserves(struct arena *arena, const struct lexicon *lexicon, const char *word);

/* Whether an order of the game, or a command of the platform, starts with this word. */
bool lexicon_starts_order(const struct lexicon *lexicon, const char *word);

/* The order word that this is, or NULL. */
const struct order_word *lexicon_order_word(const struct lexicon *lexicon, const char *word);

/* Whether a word makes chat of what it follows, as in "tell me", "watch out" and "mine too". */
bool is_everyday_word(struct arena *arena, const char *word);

/*
 * Whether a line seems meant as an order of the game, be it misspelt or illegal. One that was
 * exclaimed, as "Sweet!" and "Go team!" are, must be made of the game's own words.
 */
bool lexicon_is_order(struct arena *arena, const struct lexicon *lexicon, const char *order,
		      bool exclaimed);

/* The order with seat numbers in place of nicknames. */
const char *lexicon_number_seats(struct arena *arena, const struct lexicon *lexicon,
				 const char *order);

/* The order with each word put right that is near one of the game's, and the rest left out. */
const char *lexicon_correct(struct arena *arena, const struct lexicon *lexicon, const char *order);

#endif
