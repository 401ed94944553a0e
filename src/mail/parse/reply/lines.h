/* A reply as lines, from which the rules drop what the person did not type. */
#ifndef TURNPOST_MAIL_PARSE_REPLY_LINES_H
#define TURNPOST_MAIL_PARSE_REPLY_LINES_H

#include "base/text.h"

enum line_kind {
	LINE_BLANK,
	LINE_TEXT,
	LINE_QUOTED,  /* by a prefix such as ">" */
	LINE_OPENING, /* our opening mark, with no such prefix */
	LINE_CLOSING, /* our closing mark, likewise */
};

struct line {
	enum line_kind kind;
	const char *text; /* as written */
	const char *bare; /* trimmed, with plain spaces and no invisible characters */
	bool dropped;
	bool is_doubtful; /* it was dropped, but may have been typed, so its writer is told */
};

struct lines {
	struct line *items;
	size_t count;
	struct arena *arena;
	struct strings order_words;
};

/* Gives each mark of a quoted mail of ours a line of its own. A mark that was typed stays put. */
struct lines lines_read(struct arena *arena, struct strings order_words, const char *text);

/* Past the end, every line is blank. */
enum line_kind lines_kind(const struct lines *lines, size_t index);

/* The first line from `index` on that is not blank, or the count. */
size_t lines_skip_blank(const struct lines *lines, size_t index);

/* The first line from `index` on that is not blank is quoted, or opens our mail. */
bool lines_quote_follows(const struct lines *lines, size_t index);

bool lines_is_order(const struct lines *lines, size_t index);

/* Whether it is only the mark with a reply key. */
bool line_is_key(const struct line *line);

/* Takes out the signs that typed.h lists. */
NEVER_NULL char *line_without_signs(struct arena *arena, const char *text);

/* Drops from `first` up to, but not including, `end`. */
void lines_drop(struct lines *lines, size_t first, size_t end);

/* Does the same with lines that may have been typed. */
void lines_drop_in_doubt(struct lines *lines, size_t first, size_t end);

#endif
