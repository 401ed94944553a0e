#include "mail/out/body.h"

#include <glib.h>
#include <string.h>

#include "base/marks.h"
#include "render/template.h"
#include "render/wording.h"
#include "table/dialect.h"
#include "table/reading.h"

/* Neither a bullet nor a quote mark to the reader of orders. */
#define NOT_AN_ORDER "→ "

static const char *key_mark(struct arena *arena, const char *key)
{
	return key ? text_format(arena, MARK_KEY_OPEN "%s" MARK_KEY_CLOSE, key) : "";
}

static const char *escaped(struct arena *arena, const char *text, const char *spared)
{
	return arena_adopt(arena, g_uri_escape_string(text, spared, FALSE), g_free);
}

const char *mailto_link(struct arena *arena, const struct way_back *way_back, const char *subject,
			const char *orders)
{
	const char *body =
		text_format(arena, "%s\r\nend\r\n%s", orders, key_mark(arena, way_back->key));

	return text_format(arena, "mailto:%s?subject=%s&body=%s",
			   escaped(arena, way_back->reply_to, "@+"), escaped(arena, subject, NULL),
			   escaped(arena, body, NULL));
}

static void add_ready_made_links(struct arena *arena, json_t *values, const struct letter *letter,
				 const struct way_back *way_back)
{
	const char *subject = text_format(arena, "Re: %s", json_text_at(values, "subject"));
	json_t *links = json_array(), *menu, *choice;
	struct strings offered = {0};
	size_t menu_index, choice_index;

	if (letter->question_id)
		PUSH(arena, offered, glossary_show(arena, NULL, "yes"));
	json_array_foreach (json_object_get(values, "menus"), menu_index, menu)
		json_array_foreach (json_object_get(menu, "choices"), choice_index, choice)
			if (json_flag_at(choice, "likely"))
				PUSH(arena, offered, json_text_at(choice, "example"));
	FOR_EACH (orders, offered)
		json_array_append_new(links,
				      json_pack("{s:s, s:s}", "orders", *orders, "link",
						mailto_link(arena, way_back, subject, *orders)));
	json_object_set_new(values, "ready_made", links);
	json_object_set_new(values, "has_ready_made", json_boolean(offered.count));
}

/* Whatever a game, a rulebook or an operator's template wrote, no line of ours starts an order. */
static const char *without_orders(struct arena *arena, const struct letter *letter,
				  const char *text)
{
	struct lexicon lexicon = {game_views_find(letter->game.kind)};
	struct strings lines = text_split(arena, text, '\n');

	FOR_EACH (line, lines)
		if (lexicon_starts_order(
			    &lexicon,
			    dialect_translate(arena, &lexicon, reading_first_word(arena, *line))))
			*line = text_format(arena, NOT_AN_ORDER "%s", *line);
	return strings_join(arena, lines, "\n");
}

static void add_pictures(struct arena *arena, json_t *values, const struct illustrations *drawn,
			 const char *mail_id)
{
	json_t *array = json_array();

	FOR_EACH (picture, drawn->pictures) {
		const char *id = text_format(arena, "picture%zu.%s", json_array_size(array) + 1,
					     mail_id ? mail_id : "mail@turnpost.invalid");
		const char *title = message_words(arena, (*picture)->title, &drawn->reader);
		const char *width = text_format(arena, "%.0f", (*picture)->width);

		json_array_append_new(array, json_pack("{s:s, s:o, s:s}", "content_id", id, "title",
						       json_text(title), "width", width));
	}
	json_object_set_new(values, "pictures", array);
}

/* An operator's template may leave pictures out, and they are then not drawn. */
static void draw_pictures_shown(struct arena *arena, json_t *values,
				const struct illustrations *drawn, struct body *body)
{
	json_t *picture;
	size_t index;

	json_array_foreach (json_object_get(values, "pictures"), index, picture) {
		const char *content_id = json_text_at(picture, "content_id");

		if (strstr(body->html, content_id))
			PUSH(arena, body->images,
			     (struct inline_image){content_id,
						   picture_png(arena, drawn->pictures.items[index],
							       &drawn->reader)});
	}
}

static bool fill_body(struct arena *arena, const struct letter *letter,
		      const struct way_back *way_back, struct body *body)
{
	static const char *const lists[] = {"list",    "unread", "primer", "news",
					    "secrets", "past",   "menus"};
	struct illustrations drawn = {0};
	json_t *values = letter_wording_illustrated(arena, letter, &drawn);

	if (!values)
		return false;
	/* A template can repeat a section for a list, but needs these to show its heading once. */
	for (size_t i = 0; i < COUNT_OF(lists); i++)
		json_object_set_new(
			values, text_format(arena, "has_%s", lists[i]),
			json_boolean(json_array_size(json_object_get(values, lists[i]))));
	add_ready_made_links(arena, values, letter, way_back);
	add_pictures(arena, values, &drawn, way_back->mail_id);
	json_object_set_new(values, "game_link", json_text(way_back->game_link));
	json_object_set_new(values, "sign_in_link", json_text(way_back->sign_in_link));
	json_object_set_new(values, "opening_mark", json_text(MARK_OPEN));
	json_object_set_new(values, "closing_mark", json_text(MARK_CLOSE));
	json_object_set_new(values, "key_mark", json_text(key_mark(arena, way_back->key)));

	const char *text = template_fill(arena, "mail/letter.txt", values);

	*body = (struct body){
		.subject = json_text_at(values, "subject"),
		.text = text ? without_orders(arena, letter, text) : NULL,
		.html = template_fill(arena, "mail/letter.html", values),
	};
	if (!body->text || !body->html)
		return false;
	draw_pictures_shown(arena, values, &drawn, body);
	return true;
}

bool body_write(struct arena *arena, const struct letter *letter, const struct way_back *way_back,
		struct body *body)
{
	const struct language *previous = language_use(language_find(letter->language));
	bool written = fill_body(arena, letter, way_back, body);

	language_use(previous);
	return written;
}
