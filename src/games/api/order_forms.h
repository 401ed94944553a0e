/*
 * The ways in which a game's orders can be typed, where the game declares them as patterns. With
 * these the platform finds orders in a text. The game's `check` still says what each one means.
 */
#ifndef TURNPOST_GAMES_API_ORDER_FORMS_H
#define TURNPOST_GAMES_API_ORDER_FORMS_H

#include "base/text.h"

#define MOST_FORM_PARTS 40

/* Any set above these is one of phrases. */
enum {
	SET_OF_NUMBERS = -1,
	SET_OF_SEATS = 0,
};

struct form_part {
	int set;          /* whatever is in it can be typed here */
	const char *word; /* NULL for a blank */
	size_t rank;      /* its place in the order that the game is sent */
	bool is_optional;
	bool is_implied; /* it can be left out too, but the game is sent its word */
};

struct order_form {
	LIST_OF(struct form_part) parts;
	bool takes_text;   /* after a colon */
	bool is_canonical; /* less its optional words, it is how the record spells the order */
};

struct form_phrase {
	const char *text; /* folded, with a space between its words and marks */
	int set;
	const char *stands_for; /* what the game is sent, if it does not know this text; or NULL */
	bool is_value;          /* of a blank that an order needs */
	bool is_verb;           /* a fixed word that an order needs */
};

NAMED_LIST(form_phrases, struct form_phrase);

struct order_forms {
	LIST_OF(struct order_form) forms;
	struct form_phrases phrases;
	struct strings words; /* that the phrases are made of */
	bool has_numbers;
};

/* Fills in `words` and sorts. The lookups below need that. */
void order_forms_index(struct arena *arena, struct order_forms *forms);

/* The phrases that are just this text. Sets `goes_on` if it is the first words of a longer one. */
struct form_phrases order_forms_phrases(const struct order_forms *forms, const char *text,
					bool *goes_on);
bool order_forms_have_word(const struct order_forms *forms, const char *word);
/* The words that have the same first letter as this one. */
struct strings order_forms_words_like(const struct order_forms *forms, const char *word);

/* Canonical orders with "@" before each seat. */
const char *order_forms_mark_seats(struct arena *arena, const struct order_forms *forms,
				   const char *orders);

#endif
