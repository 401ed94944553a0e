/*
 * A game declares its facts in a table, and this code writes a struct as facts, reads it back, and
 * finds the facts that are malformed or missing. The struct is called the root.
 *
 *     #define FACT_ROOT struct race
 *
 *     static const struct fact_row runner_rows[] = {
 *             {"at SEAT", AT_EACH(runners, .square), AS_NUMBER(1, 60), REQUIRED},
 *             {"lame SEAT", AT_EACH(runners, .is_lame), AS_YES},
 *             {0},
 *     };
 *     static const struct fact_row rows[] = {
 *             {"leader", AT(leader), AS_SEAT(), REQUIRED},
 *             {"+ by", AT(lead), AS_NUMBER(0, 59)},
 *             {.each = AS_SEAT(), .rows = runner_rows},
 *             {0},
 *     };
 *
 * This writes "leader = 2 by 5", "at 1 = 7", "lame 1 = yes", "at 2 = 12". A row gives a key, the
 * field that holds the value, the value's notation, and when the fact is there. A word in capitals
 * is a blank, which `each` fills in, on the row or on a group round it. A row that starts with "+"
 * goes on with the value of the row above, after any word that follows the "+".
 *
 * A notation that is the game's own is a pair of functions, which get a cursor on the fact. Both
 * are explained in fact_notation.h, and doc/developers/adding-a-game.md says how to choose a row.
 *
 * Facts are written in the order of the table. They are stored and hashed, so once a game is
 * released, neither that order nor the spelling of a value may change.
 */
#ifndef TURNPOST_GAMES_KIT_FACT_TABLE_H
#define TURNPOST_GAMES_KIT_FACT_TABLE_H

#include "games/kit/fact_notation.h"

/* A field of the root, or of a list's item. A field that holds a number is a byte or an int. */
struct fact_field {
	size_t offset, size;
	size_t strides[MAX_BLANKS]; /* how far each blank moves it */
};

/* clang-format off */
#define FIELD_SIZE(type, field) sizeof(__typeof__(((type *)0)->field))
#define FIELD(type, field, ...) {offsetof(type, field), FIELD_SIZE(type, field), {__VA_ARGS__}}
/* root.field, root.array[BLANK].member and root.array[BLANK].inner[BLANK].member */
#define AT(field) FIELD(FACT_ROOT, field, 0)
#define AT_EACH(array, member) FIELD(FACT_ROOT, array[0] member, FIELD_SIZE(FACT_ROOT, array[0]))
#define AT_EACH_2(array, inner, member) FIELD(FACT_ROOT, array[0] inner[0] member, \
	FIELD_SIZE(FACT_ROOT, array[0]), FIELD_SIZE(FACT_ROOT, array[0] inner[0]))
/* A member of a list's item. */
#define IN(type, member) FIELD(type, member, 0)
/* Stands for both field and notation, where the game's own functions find the fields. */
#define BY_FUNCTIONS(reader, writer) {0}, AS_OWN(reader, writer)
/*
 * A group for each item of the LIST_OF in this field, whose blank counts from 1. Its rows name
 * fields of the item, and an item is there if the fact of its first row is. It needs `in_order`.
 */
#define EACH_ITEM(list, item_rows) {.field = AT(list), .rows = (item_rows), \
	.item_size = FIELD_SIZE(FACT_ROOT, list.items[0])}

/* In a game's own functions, where the cursor is called `cursor`. */
#define ROOT ((FACT_ROOT *)cursor->root)
/* These define such a function of one expression, for a row or a notation to name. */
#define FACT_TEST(name, ...) FACT_FUNCTION(bool, name, return __VA_ARGS__)
#define FACT_LIMIT(name, ...) FACT_FUNCTION(int, name, return __VA_ARGS__)
#define FACT_SET(name, ...) FACT_FUNCTION(set_t, name, return __VA_ARGS__)
#define FACT_WRITER(name, ...) FACT_FUNCTION(void, name, fact_put(cursor, __VA_ARGS__))
#define FACT_FUNCTION(type, name, ...) static type name(const struct fact_cursor *cursor) \
	{ __VA_ARGS__; } static type name(const struct fact_cursor *cursor)
/* clang-format on */

/* When a fact is written. One with an empty value never is. Reading sets only what it finds. */
enum fact_presence {
	IF_SET,      /* unless the field is a number, and 0 */
	IF_IN_RANGE, /* if the notation has the field's number */
	ALWAYS,
	REQUIRED, /* always, and a position must have it */
};

/* A fact, or a group of rows. A list of rows ends at one that is neither. */
struct fact_row {
	const char *key;
	struct fact_field field;
	const struct fact_notation *notation;
	enum fact_presence presence;
	const char *form; /* for the game to show to whoever writes the fact wrongly */

	/* All optional. Unless `when` holds, the fact or group is neither written nor required. */
	bool (*when)(const struct fact_cursor *cursor);
	/* A fact is refused unless `accept` holds before its value is read, and `check` after. */
	bool (*accept)(const struct fact_cursor *cursor);
	bool (*check)(const struct fact_cursor *cursor);

	/* The row repeats for each number of this notation, which fills the next blank. */
	const struct fact_notation *each;
	const struct fact_row *rows; /* of a group */
	size_t item_size;            /* see EACH_ITEM */
};

struct fact_table {
	const struct fact_row *rows;
	/* Reads in the order of the rows, so that a row may depend on those above it. */
	bool in_order;
	/* Optional. Evens out a key or a value before it is read. */
	const char *(*tidy)(struct arena *arena, const char *text);
};

/* What reading found. The game words it, and goes on to check the position as a whole. */
struct fact_faults {
	const struct fact *wrong;   /* the first that cannot be read, or NULL */
	const struct fact_row *row; /* the one it was meant for; NULL if no key starts that way */
	bool in_value;              /* its key is one of the table's */
	const char *missing;        /* the first required key that is not there, or NULL */
};

/* The context is for the game's own functions, and may be NULL. */
struct facts fact_table_write(struct arena *arena, const struct fact_table *table, const void *root,
			      int seats, void *context);

/* Takes facts in any order and trusts none. It reads on past a fault, skipping that fact. */
MUST_CHECK struct fact_faults fact_table_read(struct arena *arena, const struct fact_table *table,
					      void *root, int seats, void *context,
					      const struct facts *facts);

#endif
