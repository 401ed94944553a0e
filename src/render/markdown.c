#include "render/markdown.h"

#include <md4c-html.h>
#include <string.h>

#include "render/template.h"

static void add_html(const MD_CHAR *html, MD_SIZE size, void *page)
{
	static const char table[] = "<table>\n";

	/* On a phone a table scrolls sideways, which a keyboard can do only with the focus. */
	if (size == strlen(table) && memcmp(html, table, size) == 0)
		buffer_add(page, "<table tabindex=\"0\">\n");
	else
		buffer_add_bytes(page, html, size);
}

json_t *markdown_markup(struct arena *arena, const char *markdown)
{
	struct buffer html = {arena};

	md_html(markdown, (MD_SIZE)strlen(markdown), add_html, &html,
		MD_FLAG_TABLES | MD_FLAG_NOHTML, 0);
	return template_markup(buffer_text(&html));
}
