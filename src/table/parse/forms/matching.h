/* Fits a game's forms of order to the pieces at one place. It knows no position. */
#ifndef TURNPOST_TABLE_PARSE_FORMS_MATCHING_H
#define TURNPOST_TABLE_PARSE_FORMS_MATCHING_H

#include "table/parse/forms/pieces.h"
#include "table/parse/sentences/seat_names.h"

struct matcher {
	struct arena *arena;
	const struct vocabulary *vocabulary;
	struct seat_names seats; /* made when first needed */
	size_t corrections;      /* tried so far; a text gets only so many */
	bool wants_text; /* only the forms that take a text fit, and otherwise none of them */
};

struct form_match {
	size_t length; /* in pieces; 0 if no form fits */
	size_t reach;  /* how many pieces fitted the start of some form */
	const char *order;
	const char *verb; /* the word that its form starts with, as typed; or NULL */
	bool has_word, has_value;
	bool is_guess;         /* a nickname was put right, or an unknown word passed over */
	bool starts_with_verb; /* even if no form fits */
	bool runs_over_a_pause;
};

/* The longest fit at the first piece. `verb` is NULL, or stands for one that was left out. */
struct form_match match_longest(struct matcher *matcher, struct pieces pieces, const char *verb,
				bool may_pause);

/* How many pieces the longest of the game's phrases takes there; perhaps 0. */
size_t match_phrase(struct matcher *matcher, struct pieces pieces, bool *is_value);

static inline struct pieces pieces_from(struct pieces pieces, size_t first)
{
	return (struct pieces){pieces.items + first, pieces.count - first};
}

#endif
