#include "render/markdown.h"

#include <glib.h>
#include <md4c-html.h>
#include <string.h>

#include "model/facts.h"
#include "render/template.h"

/* Each short use of a link's definition repeats its whole address. */
#define MOST_HTML_BYTES 4000000

#define VALUE "([^\"<>]*+)"
#define UNSAFE_LINK "a href=\"(?!(?i:https?://|mailto:|#))"

static void add_html(const MD_CHAR *html, MD_SIZE size, void *context)
{
	static const char table[] = "<table>\n";
	struct buffer *page = context;

	if (page->length > MOST_HTML_BYTES)
		return;
	/* On a phone a table scrolls sideways, which a keyboard can do only with the focus. */
	if (size == strlen(table) && memcmp(html, table, size) == 0)
		buffer_add(page, "<table tabindex=\"0\">\n");
	else
		buffer_add_bytes(page, html, size);
}

/* NULL if it is too long. */
static const char *html_of(struct arena *arena, const char *markdown)
{
	struct buffer html = {arena};

	md_html(markdown, (MD_SIZE)strlen(markdown), add_html, &html,
		MD_FLAG_TABLES | MD_FLAG_NOHTML, 0);
	return html.length > MOST_HTML_BYTES ? NULL : buffer_text(&html);
}

json_t *markdown_markup(struct arena *arena, const char *markdown)
{
	/* Every "<" is the library's own. The last rule gets the tags that it nests wrongly. */
	static const struct fact rewrites[] = {
		{"<img src=\"" VALUE "\" alt=\"" VALUE "\"[^<>]*+>", "\\2 (\\1)"},
		{"<" UNSAFE_LINK VALUE "\"[^<>]*+>(.*?)</a>", "\\2 (\\1)"},
		{"<(?=img|" UNSAFE_LINK ")", "&lt;"},
	};
	const char *html = html_of(arena, markdown);

	for (size_t i = 0; html && i < COUNT_OF(rewrites); i++) {
		g_autoptr(GRegex) regex =
			g_regex_new(rewrites[i].key, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
		char *rewritten = g_regex_replace(regex, html, -1, 0, rewrites[i].value, 0, NULL);

		html = rewritten ? arena_adopt(arena, rewritten, g_free) : NULL;
	}
	return html ? template_markup(html) : json_false();
}

json_t *rulebook_markup(struct arena *arena, const char *markdown)
{
	const char *html = html_of(arena, markdown);

	return html ? template_markup(html) : json_false();
}
