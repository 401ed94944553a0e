/* Styles, scripts and rulebooks. */
#include <glib.h>
#include <md4c-html.h>
#include <string.h>

#include "base/assets.h"
#include "render/template.h"
#include "web/handlers.h"

static const struct fact static_types[] = {
	{".css", "text/css; charset=utf-8"},
	{".js", "text/javascript; charset=utf-8"},
	{".svg", "image/svg+xml"},
};

struct response show_static_file(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;

	for (size_t i = 0; i < COUNT_OF(static_types); i++) {
		if (!text_ends(exchange->word, static_types[i].key))
			continue;

		const char *source =
			template_source(arena, text_format(arena, "web/static/%s", exchange->word));

		if (source)
			return (struct response){MHD_HTTP_OK, static_types[i].value, source,
						 .is_public = true};
	}
	return respond_not_found(exchange);
}

struct response show_diagram(struct exchange *exchange)
{
	const struct asset *diagram =
		asset_find(text_format(exchange->arena, "doc/games/diagrams/%s", exchange->word));

	if (!diagram)
		return respond_not_found(exchange);
	return (struct response){MHD_HTTP_OK, "image/svg+xml", diagram->bytes, .is_public = true};
}

/* A rulebook names its diagrams by their path from its own folder. */
static const char *with_diagram_urls(struct exchange *exchange, const char *markdown)
{
	const char *url = text_format(exchange->arena, "](%s/diagrams/", exchange->frame.root);
	GString *text = g_string_new(markdown);

	g_string_replace(text, "](../diagrams/", "](diagrams/", 0);
	g_string_replace(text, "](diagrams/", url, 0);
	return arena_adopt(exchange->arena, g_string_free(text, FALSE), g_free);
}

static void add_html(const MD_CHAR *html, MD_SIZE size, void *page)
{
	static const char table[] = "<table>\n";

	/* On a phone a table scrolls sideways, which a keyboard can do only if it takes the focus.
	 */
	if (size == strlen(table) && memcmp(html, table, size) == 0)
		buffer_add(page, "<table tabindex=\"0\">\n");
	else
		buffer_add_bytes(page, html, size);
}

struct response show_rulebook(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	const struct asset *rules = rulebook_find(arena, exchange->word);
	json_t *values = page_values(arena, MESSAGE(arena, "web.rulebook"));
	struct buffer page = {arena};

	if (!rules)
		return respond_not_found(exchange);

	const char *markdown = with_diagram_urls(exchange, rules->bytes);
	/* A template escapes all that it is given, so the rulebook goes between two. */
	const char *top = frame_fill(arena, &exchange->frame, "web/top.html", values);
	const char *bottom = frame_fill(arena, &exchange->frame, "web/bottom.html", values);

	if (!top || !bottom)
		return respond_html(MHD_HTTP_OK, NULL);
	buffer_format(&page, "%s<article class=\"prose\">\n", top);
	md_html(markdown, (MD_SIZE)strlen(markdown), add_html, &page,
		MD_FLAG_TABLES | MD_FLAG_NOHTML, 0);
	buffer_format(&page, "</article>\n%s", bottom);
	return respond_html(MHD_HTTP_OK, buffer_text(&page));
}
