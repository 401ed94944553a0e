#include "mail/parse/flowed.h"

#include <glib.h>
#include <string.h>

#include "mail/parse/reply/commands.h"

/* No client wraps a line as short as this. */
#define SHORT_LINE 50

struct flowed_line {
	size_t depth;
	const char *text;
};

static struct flowed_line read_line(const char *line)
{
	size_t depth = strspn(line, ">");

	return (struct flowed_line){depth, line + depth + (line[depth] == ' ')};
}

/* Some clients keep a space that was typed at the end of a line, which then reads as a wrap. */
static bool is_stray_space(struct strings order_words, const char *line, const char *next)
{
	return strlen(line) + strcspn(next, " ") < SHORT_LINE && !text_ends(line, "  ") &&
	       (starts_like_order(order_words, next) ||
		(starts_like_order(order_words, line) && strchr(line, ' ')[1] &&
		 g_ascii_isupper(*next)));
}

static bool flows_into(struct strings order_words, struct flowed_line line, struct flowed_line next)
{
	return text_ends(line.text, " ") && line.text[strspn(line.text, " ")] &&
	       line.depth == next.depth && *next.text && !text_equal(line.text, "-- ") &&
	       !text_equal(next.text, "-- ") && !is_stray_space(order_words, line.text, next.text);
}

const char *flowed_unwrap(struct arena *arena, struct strings order_words, const char *text,
			  bool delete_space)
{
	struct strings lines = text_split(arena, text, '\n');
	struct buffer unwrapped = {arena};
	bool continued = false;

	for (size_t i = 0; i < lines.count; i++) {
		struct flowed_line line = read_line(lines.items[i]);

		if (!continued && line.depth)
			buffer_add(&unwrapped, "> ");
		continued = i + 1 < lines.count &&
			    flows_into(order_words, line, read_line(lines.items[i + 1]));
		buffer_add_bytes(&unwrapped, line.text,
				 strlen(line.text) - (continued && delete_space));
		if (!continued && i + 1 < lines.count)
			buffer_add(&unwrapped, "\n");
	}
	return buffer_text(&unwrapped);
}
