#include "games/lua/rulebook.h"

#include <glib.h>
#include <string.h>

#include "games/lua/script.h"
#include "i18n/format.h"
#include "i18n/po_file.h"

/* A plain-text mail shows the escapes, so there are none where Markdown needs none. */
static const char *as_markdown(struct arena *arena, const struct game *game,
			       const struct message *message)
{
	static const char markup[] = "[\\\\`*_\\[<|]|&(?=#?\\w+;)|^[#>+=~-]|^\\d+\\K[.)]";
	struct reader reader = {.game = game->views->game_id};
	g_autoptr(GRegex) regex = g_regex_new(markup, G_REGEX_MULTILINE, 0, NULL);
	const char *words = text_trim(arena, message_words(arena, message, &reader));

	return arena_adopt(arena, g_regex_replace(regex, words, -1, 0, "\\\\\\0", 0, NULL), g_free);
}

static void add_list(struct buffer *book, const struct game *game, const char *heading,
		     struct messages items)
{
	if (items.count)
		buffer_format(book, "\n## %s\n\n",
			      as_markdown(book->arena, game, MESSAGE(book->arena, heading)));
	FOR_EACH (item, items)
		buffer_format(book, "- %s\n", as_markdown(book->arena, game, *item));
}

static struct messages options_in_words(struct arena *arena, const struct game *game)
{
	struct messages list = {0};

	for (const struct option_spec *spec = game->options; spec->name; spec++)
		if (spec->kind != OPTION_FIXED)
			PUSH_MESSAGE(arena, list, "script.rulebook.option",
				     ARG_TEXT("name", spec->name),
				     ARG_TEXT("usual", spec->fallback),
				     ARG_MESSAGE("help", MESSAGE(arena, spec->help)));
	return list;
}

const char *script_rulebook(struct arena *arena, const struct game *game)
{
	const struct script *script = script_of_views(game->views);
	const char *title = as_markdown(arena, game, MESSAGE(arena, game->title));
	struct buffer book = {arena};

	if (game->rulebook) {
		const char *own = phrase_find(language_in_use(), game->rulebook, 1);

		own = text_trim(arena, own ? own : phrase_find(ENGLISH, game->rulebook, 1));
		return text_starts(own, "# ") ? text_format(arena, "%s\n", own)
					      : text_format(arena, "# %s\n\n%s\n", title, own);
	}
	buffer_format(&book, "# %s\n", title);
	FOR_EACH (paragraph, script->primer)
		buffer_format(&book, "\n%s\n", as_markdown(arena, game, *paragraph));
	add_list(&book, game, "script.rulebook.orders", script->usages);
	buffer_format(&book, "\n%s\n",
		      as_markdown(arena, game, MESSAGE(arena, "script.rulebook.blanks")));
	add_list(&book, game, "script.rulebook.options", options_in_words(arena, game));
	return buffer_text(&book);
}
