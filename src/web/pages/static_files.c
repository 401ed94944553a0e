/* Styles, scripts and rulebooks. */
#include <glib.h>

#include "base/assets.h"
#include "games/registry.h"
#include "i18n/rulebook.h"
#include "render/markdown.h"
#include "render/template.h"
#include "table/core/editions.h"
#include "web/pages/handlers.h"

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

struct response show_rulebook(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	const struct game *game =
		edition_recall(exchange->transaction->db, exchange_query(exchange, "edition"));

	if (!game || !text_equal(game->id, exchange->word))
		game = game_find(exchange->word);

	const char *rules = game ? game_rulebook(arena, game) : NULL;
	json_t *values = page_values(arena, MESSAGE(arena, "web.rulebook"));

	if (!rules)
		return respond_not_found(exchange);
	/* Only the books that we ship may show pictures, or link anywhere. */
	const struct asset *shipped = rulebook_find(arena, game->id);

	json_object_set_new(values, "rules",
			    shipped && rules == shipped->bytes
				    ? rulebook_markup(arena, with_diagram_urls(exchange, rules))
				    : markdown_markup(arena, rules));
	return respond_page(exchange, MHD_HTTP_OK, "web/rulebook.html", values);
}
