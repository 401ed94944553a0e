#include "table/parse/sentences/markup.h"

#include <glib.h>
#include <string.h>

#define FIRST_OVERLAY 0x334
#define LAST_OVERLAY 0x338

static const char *const tags[] = {"s", "strike", "del", "quote", "blockquote"};

/* 1 at a tag such as [s], <del> or [quote=Ann], and -1 at its end. Sets its length. */
static int tag_at(const char *at, size_t *length)
{
	if (*at != '[' && *at != '<')
		return 0;

	const char *name = at + 1 + (at[1] == '/');

	for (size_t i = 0; i < COUNT_OF(tags); i++) {
		if (g_ascii_strncasecmp(name, tags[i], strlen(tags[i])))
			continue;

		const char *rest = name + strlen(tags[i]);

		if (!*rest || !strchr(strlen(tags[i]) > 1 ? "]>= " : "]>", *rest))
			continue;
		rest += strcspn(rest, "]>\n");
		*length = rest - at + (*rest == ']' || *rest == '>');
		return at[1] == '/' ? -1 : 1;
	}
	return 0;
}

/* The length of the stretch that tildes strike out from here, or 0. */
static size_t struck_by_tildes(const char *at, bool starts_word)
{
	if (text_starts(at, "~~")) {
		const char *inside = at + strspn(at, "~"), *end = strstr(inside, "~~");

		/* A row of tildes is a ruler. */
		if (*inside == '\n' || !*inside)
			return inside - at;
		return end ? (size_t)(end - at) + strspn(end, "~") : strcspn(at, "\n");
	}
	if (*at != '~' || !starts_word || !at[1] || g_ascii_isspace(at[1]))
		return 0;

	size_t inside = strcspn(at + 1, "~\n");

	return at[1 + inside] == '~' ? inside + 2 : 0;
}

static size_t struck_by_overlays(const char *word)
{
	size_t length = strcspn(word, " \t\n");

	for (const char *at = word; at < word + length; at = g_utf8_next_char(at))
		if (g_utf8_get_char(at) >= FIRST_OVERLAY && g_utf8_get_char(at) <= LAST_OVERLAY)
			return length;
	return 0;
}

const char *markup_own_words(struct arena *arena, const char *text)
{
	char *own = arena_alloc(arena, strlen(text) + 1), *end = own;
	bool starts_line = true;
	int depth = 0;

	for (const char *at = text; *at;) {
		bool starts_word = at == text || strchr(" \t\n", at[-1]);
		size_t length = 0;
		int step = tag_at(at, &length);

		depth = MAX(depth + step, 0);
		if (!step && starts_line && *at == '>')
			length = strcspn(at, "\n");
		if (!length)
			length = struck_by_tildes(at, at == text || !g_ascii_isalnum(at[-1]));
		if (!length && starts_word)
			length = struck_by_overlays(at);

		bool is_own = !length && !depth;

		for (const char *stop = at + MAX(length, 1); at < stop; at++) {
			if (is_own || *at == '\n')
				*end++ = *at;
			starts_line = *at == '\n' || (starts_line && g_ascii_isspace(*at));
		}
	}
	return own;
}
