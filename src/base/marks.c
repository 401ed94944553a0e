#include "base/marks.h"

#include <glib.h>
#include <string.h>

static size_t mark_length(const char *text)
{
	static const char *const marks[] = {
		MARK_OPEN, MARK_CLOSE, MARK_KEY_OPEN,
		/* Armour: nobody may plant a false proof in a mail to someone else. */
		"[[server:", "[[head:", "[[receipt:", "[[seed:", "[[signed:"};

	for (size_t i = 0; i < COUNT_OF(marks); i++)
		if (g_ascii_strncasecmp(text, marks[i], strlen(marks[i])) == 0)
			return strlen(marks[i]);
	return 0;
}

static size_t base32_length(const char *text)
{
	size_t length = 0;

	while (text[length] && strchr(REPLY_KEY_ALPHABET, g_ascii_tolower(text[length])))
		length++;
	return length;
}

const char *marks_scrub(struct arena *arena, const char *text)
{
	struct buffer scrubbed = {arena};

	while (*text) {
		size_t mark = mark_length(text), run = base32_length(text);
		size_t length = mark ? mark : MAX(run, 1);

		/* The ellipsis keeps the two sides from joining into a new mark. */
		if (mark || run >= REPLY_KEY_LENGTH)
			buffer_add(&scrubbed, "…");
		else
			buffer_add_bytes(&scrubbed, text, length);
		text += length;
	}
	return buffer_text(&scrubbed);
}
