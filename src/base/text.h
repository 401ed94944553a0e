/* Strings. All text is UTF-8 and ends in a NUL; results belong to the arena. */
#ifndef TURNPOST_BASE_TEXT_H
#define TURNPOST_BASE_TEXT_H

#include <stdint.h>

#include "base/arena.h"

NAMED_LIST(strings, const char *);

NEVER_NULL char *text_copy(struct arena *arena, const char *text);
NEVER_NULL char *text_slice(struct arena *arena, const char *start, size_t length);
NEVER_NULL char *text_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
NEVER_NULL char *text_trim(struct arena *arena, const char *text);
NEVER_NULL char *text_lower(struct arena *arena, const char *text);
/* In lower case and without diacritics: "Łódź" gives "lodz", and "ещё" gives "еще". */
NEVER_NULL char *text_fold(struct arena *arena, const char *text);
NEVER_NULL char *text_hex(struct arena *arena, const void *bytes, size_t size);

/* Cuts text to at most `characters`, and marks the cut with an ellipsis. */
const char *text_shorten(struct arena *arena, const char *text, size_t characters);

/*
 * Makes text of any bytes: invalid sequences become U+FFFD, every line end becomes LF, and a
 * byte-order mark and control characters other than tab are dropped.
 */
NEVER_NULL char *text_clean(struct arena *arena, const char *bytes, size_t size);

/* NULL equals only NULL. */
bool text_equal(const char *one, const char *other);
bool text_starts(const char *text, const char *prefix);
bool text_ends(const char *text, const char *suffix);

/* Reads a whole decimal number, with an optional minus sign, between min and max. */
MUST_CHECK bool text_number(const char *text, int64_t min, int64_t max, int64_t *number);

/* The fewest one-character insertions, deletions, changes and swaps between two texts. */
size_t text_distance(const char *one, const char *other);

/* Splits at every separator and keeps empty pieces. */
struct strings text_split(struct arena *arena, const char *text, char separator);
/* Splits at runs of ASCII white space. */
struct strings text_words(struct arena *arena, const char *text);

NEVER_NULL char *strings_join(struct arena *arena, struct strings strings, const char *separator);
/* The strings from index `first` on, sharing their storage. */
struct strings strings_from(struct strings strings, size_t first);
bool strings_contain(struct strings strings, const char *text);

/* A text being built. Start it as {arena}. */
struct buffer {
	struct arena *arena;
	char *bytes;
	size_t length, capacity;
};

/* Makes room for this many more bytes at once. Adding makes room by itself, step by step. */
void buffer_reserve(struct buffer *buffer, size_t extra);
void buffer_add(struct buffer *buffer, const char *text);
void buffer_add_bytes(struct buffer *buffer, const void *bytes, size_t size);
void buffer_format(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
NEVER_NULL const char *buffer_text(const struct buffer *buffer);

#endif
