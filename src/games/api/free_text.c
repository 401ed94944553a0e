#include "games/api/free_text.h"

#include <glib.h>
#include <string.h>

const char *free_text_in_one_line(struct arena *arena, const char *text)
{
	struct strings lines =
		text_split(arena, text_trim(arena, text_clean(arena, text, strlen(text))), '\n');

	FOR_EACH (line, lines)
		*line = strings_join(arena, text_words(arena, *line), " ");
	return strings_join(arena, lines, FREE_TEXT_BREAK);
}

const char *free_text_in_lines(struct arena *arena, const char *text)
{
	g_autoptr(GString) lines = g_string_new(text);

	g_string_replace(lines, FREE_TEXT_BREAK, "\n", 0);
	return text_copy(arena, lines->str);
}
