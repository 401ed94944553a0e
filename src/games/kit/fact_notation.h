/* A notation says how a value, or a blank in a key, is spelt. Start at fact_table.h. */
#ifndef TURNPOST_GAMES_KIT_FACT_NOTATION_H
#define TURNPOST_GAMES_KIT_FACT_NOTATION_H

#include "games/kit/small_set.h"
#include "model/facts.h"

#define MAX_BLANKS 2

/* The fact that is being read or written. */
struct fact_cursor {
	struct arena *arena;
	void *root, *context; /* as the game passed them */
	int seats;
	int blanks[MAX_BLANKS]; /* the numbers that fill them, outermost first */
	void *item;             /* of the list that the row is in; otherwise the root */
	void *field;
	size_t size; /* of the field */
	const struct fact_notation *notation;
	const char *key, *value; /* what is still to be read; none of it may be left over */
	struct buffer *text;     /* what has been written of the value */
	struct facts *facts;
};

struct fact_notation {
	/* A number in this range. The rest is optional. */
	int min, max;
	int (*last)(const struct fact_cursor *cursor); /* in place of `max` */
	bool plain;                                    /* "01" is refused */
	const char *zero; /* the word for 0, or for a value of which nothing is written */
	const void *
		words; /* spell the numbers: an array of words, or of structs that start with one */
	size_t word_stride;

	/* For anything else. When it fails, `read` must leave nothing out of range in the root. */
	bool (*read)(struct fact_cursor *cursor);
	void (*write)(const struct fact_cursor *cursor);
	set_t (*among)(const struct fact_cursor *cursor); /* the members that a set may have */
};

#define AS(...) (&(const struct fact_notation){__VA_ARGS__})
#define AS_NUMBER(min, max) AS(min, max)
#define AS_WORD(array, min, max) AS(min, max, .words = (array), .word_stride = sizeof *(array))
/* In these three, further arguments add to the notation, as `.zero = "none"` does. */
#define AS_OWN(reader, ...) AS(.read = (reader), .write = __VA_ARGS__)
#define AS_SEAT(...) AS(1, .last = fact_last_seat, __VA_ARGS__)
#define AS_SEATS(...) AS_SEAT(.read = fact_read_set, .write = fact_write_set, __VA_ARGS__)
/* A string, which is NULL if the fact is not there. */
#define AS_TEXT AS_OWN(fact_read_text, fact_write_text)
/* A bool that says whether the fact is there. One is spelt "yes", and the other not at all. */
#define AS_YES AS_WORD(((const char *const[]){NULL, "yes"}), true, true)
#define AS_PRESENT AS_WORD(((const char *const[]){NULL, ""}), true, true)

int fact_last_seat(const struct fact_cursor *cursor);
bool fact_read_set(struct fact_cursor *cursor);
void fact_write_set(const struct fact_cursor *cursor);
bool fact_read_text(struct fact_cursor *cursor);
void fact_write_text(const struct fact_cursor *cursor);
/* Accepts any value and keeps none, for a fact that follows from others or is read later. */
bool fact_skip(struct fact_cursor *cursor);

/* For a game's own `read`. `text` is the cursor's key or value, and moves past what is taken. */
MUST_CHECK bool fact_take(const struct fact_cursor *cursor, const char **text,
			  const struct fact_notation *notation, int *number);
MUST_CHECK bool fact_take_word(const char **text, const char *word);
const char *fact_take_any_word(struct arena *arena, const char **text);
const char *fact_take_rest(const char **text);

/* For its own `write`. These add to the value, after a space. NULL adds nothing. */
void fact_put(const struct fact_cursor *cursor, const char *words);
void fact_put_number(const struct fact_cursor *cursor, int number);
/*
 * A row may have blanks that no `each` fills, such as a cell of an endless board. Its `read` takes
 * them from the cursor's key, and its `write` ends each of its facts with this.
 */
void fact_end(const struct fact_cursor *cursor, const char *key);

/* The cursor's field, in the cursor's notation. */
int fact_number(const struct fact_cursor *cursor);
void fact_set_number(const struct fact_cursor *cursor, int number);
int fact_last(const struct fact_cursor *cursor);
MUST_CHECK bool fact_read_field(struct fact_cursor *cursor);
void fact_write_field(const struct fact_cursor *cursor);

#endif
