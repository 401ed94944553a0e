/* Cuts a typed line into pieces, and says what each is meant as. Only for making a reading. */
#ifndef TURNPOST_TABLE_PIECES_H
#define TURNPOST_TABLE_PIECES_H

#include "table/reading.h"

struct reader_state {
	struct arena *arena;
	const struct lexicon *lexicon;
	unsigned who;
	const struct limits *limits;
	struct reading *reading;
};

/* What lies between two semicolons. */
struct piece {
	const char *typed;
	const char *onward; /* from here to the end of its line */
	const char *even;   /* as orders_split gives it, and in English */
	struct strings words, typed_words;
	const char *text; /* an order's free text, which `even` leaves out; or NULL */
};

struct pieces {
	struct piece *items;
	size_t count;
};

struct pieces pieces_of_line(const struct reader_state *state, const char *line);
bool piece_has_shape(const struct command_spec *spec, const struct piece *piece);
bool piece_is_exclaimed(const struct piece *piece);
bool word_names_seat(const struct reader_state *state, const char *word);
/* Returns the command that a piece is meant as, rightly written or not, or NULL for chat. */
const struct command_spec *piece_command(const struct reader_state *state,
					 const struct piece *piece);
/* The piece without a leading `also`, or NULL if it has none. */
const char *piece_after_also(const struct piece *piece);
bool piece_is_order(const struct reader_state *state, const struct piece *piece);

#endif
