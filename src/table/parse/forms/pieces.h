/* Cuts a passage into the words and marks that a game's forms of order are made of. */
#ifndef TURNPOST_TABLE_PARSE_FORMS_PIECES_H
#define TURNPOST_TABLE_PARSE_FORMS_PIECES_H

#include "table/parse/sentences/lexicon.h"
#include "table/parse/vocabulary.h"

/* What stands before a piece, from the slightest up. */
enum gap {
	GAP_NONE,
	GAP_PAUSE, /* a comma or a full stop, which can be inside an order */
	GAP_COLON,
	GAP_BREAK, /* no order runs over it */
};

struct lookup;

struct piece {
	const char *start, *end;
	const char *text; /* folded; any dash or arrow is "-" */
	enum gap gap;
	size_t brackets; /* 0 outside of any, and the same within one pair */
	kinds_t kinds;
	const char *number; /* in digits, or NULL */
	const struct language *language;
	bool is_mark;
	bool is_known;         /* it is in some phrase of the game's */
	struct lookup *lookup; /* kept by matching.c */
};

NAMED_LIST(pieces, struct piece);

struct pieces pieces_of(struct arena *arena, const struct order_forms *forms, const char *text);

static inline bool piece_is_unknown(const struct piece *piece)
{
	return !piece->is_known && !piece->kinds && !piece->number;
}

/* Whether it is of these kinds, and of none that could change what an order means. */
bool piece_is_only(const struct piece *piece, kinds_t kinds);

#endif
