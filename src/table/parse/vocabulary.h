/* The words that mean something at one table, and how far a line is made of them. */
#ifndef TURNPOST_TABLE_PARSE_VOCABULARY_H
#define TURNPOST_TABLE_PARSE_VOCABULARY_H

#include "games/api/view.h"
#include "i18n/order_words.h"
#include "table/parse/seat_spellings.h"

struct vocabulary {
	const struct game_views *views; /* NULL when no game is in question */
	struct strings nicks;           /* by seat; "" for one that the writer may not know */
	struct strings names;           /* as view_names gives them for whoever is writing */
	bool for_master;                /* the words of a game master's orders count too */
	/* A player's, once the game runs. Without it, only exact orders are read. */
	const struct game_view *view;
	seat_t seat;
	struct seat_spellings seat_spellings; /* where the seats have names */
	bool is_lobby; /* so `nicks` are in the order of joining, and no seat has a player yet */
};

static inline bool vocabulary_has_forms(const struct vocabulary *vocabulary)
{
	return vocabulary->views && vocabulary->views->forms;
}

/* Words and orders passed to these are as orders_split gives them. */

/* The seat that a nickname, a seat's name or a number names, or 0. */
seat_t vocabulary_seat(struct arena *arena, const struct vocabulary *vocabulary, const char *word);

/* Whether a word names a seat, or is one of the game's own in English. */
bool vocabulary_knows(struct arena *arena, const struct vocabulary *vocabulary, const char *word);

/* Whether a word belongs to the game or the platform, in any language, and so can be nobody's
 * nickname. */
bool vocabulary_reserves(struct arena *arena, const struct vocabulary *vocabulary,
			 const char *word);

/* Whether this is the English name of a command, or `also`, `end` or `yes`. */
bool is_platform_word(const char *word);

/* Whether an order of the game, or a command of the platform, starts with this word. */
bool vocabulary_starts_order(const struct vocabulary *vocabulary, const char *word);

/* The order word that this is, or NULL. */
const struct order_word *vocabulary_order_word(const struct vocabulary *vocabulary,
					       const char *word);

/* Whether a word makes chat of what it follows, as in "tell me", "watch out" and "mine too". */
bool is_everyday_word(struct arena *arena, const char *word);

/*
 * Whether a line seems meant as an order of the game, be it misspelt or illegal. One that was
 * exclaimed, as "Sweet!" and "Go team!" are, must be made of the game's own words.
 */
bool vocabulary_is_order(struct arena *arena, const struct vocabulary *vocabulary,
			 const char *order, bool exclaimed);

/* The order with seat numbers in place of nicknames. */
const char *vocabulary_number_seats(struct arena *arena, const struct vocabulary *vocabulary,
				    const char *order);

/* The order with each word put right that is near one of the game's, and the rest left out. */
const char *vocabulary_correct(struct arena *arena, const struct vocabulary *vocabulary,
			       const char *order);

/* The game's words in a language; none when no game is in question. */
struct translated_words game_order_words(struct arena *arena, const struct vocabulary *vocabulary,
					 const struct language *language);

/* Whether the catalogue's entry lists this word, in English or in the language in use. */
bool word_is_listed(struct arena *arena, const char *id, const char *word);

#endif
