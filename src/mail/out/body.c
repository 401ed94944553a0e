#include "mail/out/body.h"

#include <glib.h>
#include <string.h>

#include "games/registry.h"
#include "model/mail_markers.h"
#include "model/news_size.h"
#include "proof/armour.h"
#include "render/picture/cutting.h"
#include "render/template.h"
#include "render/thread_wording.h"
#include "render/wording.h"
#include "table/parse/forms/stretches.h"
#include "table/parse/translate.h"
#include "table/parse/typed.h"

/* Gmail clips a mail at 102 KB, and the reply key with it. Encoding adds up to 37%. */
#define MOST_BYTES 72000
#define SHORT_NEWS 8000

/* Neither a bullet nor a quote mark to the reader of orders. */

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
	json_t *links = json_array(), *button;
	struct strings offered = {0};
	size_t index;

	if (letter->question_id)
		PUSH(arena, offered, order_words_show(arena, NULL, "yes"));
	FOR_EACH (word, letter->replies)
		PUSH(arena, offered, message_words(arena, *word, NULL));
	json_array_foreach (json_object_get(values, "buttons"), index, button)
		PUSH(arena, offered, json_string_value(button));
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
	struct vocabulary vocabulary = {letter_views(letter)};
	struct strings lines = text_split(arena, text, '\n');

	FOR_EACH (line, lines)
		if (vocabulary_starts_order(&vocabulary,
					    translate_to_english(arena, &vocabulary,
								 typed_first_word(arena, *line))) ||
		    (vocabulary_has_forms(&vocabulary) &&
		     stretches_list_an_order(arena, &vocabulary, *line)))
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

/* Takes the proofs out of the footnotes, and returns them. */
static struct strings take_proofs(struct arena *arena, struct letter *letter)
{
	struct messages notes = {0};
	struct strings proofs = {0};

	FOR_EACH (note, letter->footnotes) {
		const struct argument *armour = message_argument(*note, "armour");

		if (armour)
			PUSH(arena, proofs, armour->text);
		else
			PUSH(arena, notes, *note);
	}
	letter->footnotes = notes;
	return proofs;
}

static json_t *in_brief(struct arena *arena, struct strings proofs)
{
	struct strings lines = {0};

	FOR_EACH (proof, proofs) {
		const char *line = armour_brief(arena, *proof);

		if (line)
			PUSH(arena, lines, line);
	}
	return json_text(strings_join(arena, lines, "\n"));
}

/* A quote that is made from the HTML has the key only in such links. */
static void add_command_link(struct arena *arena, json_t *values, const char *name,
			     const struct way_back *way_back, const char *command)
{
	const char *subject = text_format(arena, "Re: %s", json_text_at(values, "subject"));

	json_object_set_new(values, name,
			    json_text(mailto_link(arena, way_back, subject,
						  order_words_show(arena, NULL, command))));
}

static void add_footer(struct arena *arena, json_t *values, const struct letter *letter,
		       const struct way_back *way_back, struct strings proofs)
{
	add_command_link(arena, values, "help_link", way_back, "help");
	if (letter->game.name)
		add_command_link(arena, values, "rulebook_request", way_back,
				 text_format(arena, "rules %s", letter->game.kind));
	json_object_set_new(values, "rulebook_link", json_text(way_back->rulebook_link));
	json_object_set_new(values, "game_link", json_text(way_back->game_link));
	json_object_set_new(values, "proofs", in_brief(arena, proofs));
	json_object_set_new(values, "key_mark", json_text(key_mark(arena, way_back->key)));
	json_object_set_new(values, "closing_mark", json_text(MARK_CLOSE));
}

/* The HTML sets the first sentence apart. */
static void add_lead(struct arena *arena, json_t *values)
{
	struct strings lines = {0};
	json_t *passage, *line;
	size_t passage_index, line_index;

	json_array_foreach (json_object_get(values, "headline"), passage_index, passage)
		json_array_foreach (json_object_get(passage, "lines"), line_index, line)
			PUSH(arena, lines, json_text_at(line, "text"));

	const char *whole = strings_join(arena, lines, " "), *stop = strstr(whole, ". ");
	size_t length = stop ? (size_t)(stop + 1 - whole) : strlen(whole);

	json_object_set_new(values, "lead", json_text(text_slice(arena, whole, length)));
	json_object_set_new(values, "after_lead", json_text(whole + length));
}

static bool fill_body(struct arena *arena, const struct letter *letter,
		      const struct way_back *way_back, struct strings proofs, struct body *body)
{
	static const char *const lists[] = {"list",    "unread", "primer", "news",
					    "secrets", "past",   "menus",  "first_steps"};
	struct illustrations drawn = {0};
	json_t *values = letter_wording_illustrated(arena, letter_views(letter), letter, &drawn);

	if (!values)
		return false;
	/* A template can repeat a section for a list, but needs these to show its heading once. */
	for (size_t i = 0; i < COUNT_OF(lists); i++)
		json_object_set_new(
			values, text_format(arena, "has_%s", lists[i]),
			json_boolean(json_array_size(json_object_get(values, lists[i]))));
	add_ready_made_links(arena, values, letter, way_back);
	drawn.pictures = pictures_for_mail(arena, drawn.pictures);
	add_pictures(arena, values, &drawn, way_back->mail_id);
	json_object_set_new(values, "threads",
			    threads_wording(arena, letter, way_back->thread_addresses));
	add_lead(arena, values);
	json_object_set_new(values, "opens_with_task", json_boolean(!letter->headline.count));
	add_footer(arena, values, letter, way_back, proofs);
	json_object_set_new(values, "sign_in_link", json_text(way_back->sign_in_link));
	json_object_set_new(values, "opening_mark", json_text(MARK_HIDDEN_OPEN));

	const char *name = letter->threads.count ? "threads/thread" : "mail/letter";
	const char *text = template_fill(arena, text_format(arena, "%s.txt", name), values);

	json_object_set_new(values, "closing_mark", json_text(MARK_HIDDEN_CLOSE));
	*body = (struct body){
		.proofs = g_strdelimit(strings_join(arena, proofs, " "), "\n", ' '),
		.subject = json_text_at(values, "subject"),
		/* A sheet or a report must come as it was written. */
		.text = text && !letter->shown_texts.count ? without_orders(arena, letter, text)
							   : text,
		.html = template_fill(arena, text_format(arena, "%s.html", name), values),
		.sender = threads_sender(arena, letter),
	};
	if (!body->text || !body->html)
		return false;
	if (strlen(body->html) > MOST_BYTES)
		body->html = NULL;
	else
		draw_pictures_shown(arena, values, &drawn, body);
	return true;
}

static bool halve_news(struct arena *arena, struct letter *letter, struct messages *news)
{
	size_t weight = news_weight(*news);
	size_t left_out = weight > SHORT_NEWS ? news_trim(arena, news, weight / 2) : 0;

	letter->news_left_out += left_out;
	return left_out > 0;
}

/* Leaves out something that the reader can ask for. Returns false if there is no more of that. */
static bool shorten(struct arena *arena, struct letter *letter)
{
	if (halve_news(arena, letter, &letter->carried.news))
		return true;
	/* A part of the history is itself what was asked for. */
	return letter->kind != LETTER_ANSWER && halve_news(arena, letter, &letter->news);
}

/* The last resort, for a mail that is too long even as plain text. */
static bool cut_text(struct arena *arena, struct letter *letter)
{
	if (letter->shows_whole_past)
		letter->shows_whole_past = false;
	else if (letter->document && strlen(letter->document) > SHORT_NEWS)
		letter->document =
			text_clean(arena, letter->document, strlen(letter->document) / 2);
	else if (letter->list.count > 1)
		letter->list.count /= 2;
	else if (letter->paragraphs.count > 2)
		letter->paragraphs.count /= 2;
	else if (letter->shows_position)
		letter->shows_position = false;
	else
		return halve_news(arena, letter, &letter->news);
	return true;
}

static bool fit_body(struct arena *arena, struct letter letter, const struct way_back *way_back,
		     struct body *body)
{
	struct strings proofs = take_proofs(arena, &letter);

	for (bool is_cut = false; fill_body(arena, &letter, way_back, proofs, body);) {
		if (body->html || !shorten(arena, &letter)) {
			if (strlen(body->text) <= MOST_BYTES || !cut_text(arena, &letter))
				return true;
			if (!is_cut)
				PUSH(arena, letter.headline, MESSAGE(arena, "letter.cut"));
			is_cut = true;
		}
	}
	return false;
}

bool body_write(struct arena *arena, const struct letter *letter, const struct way_back *way_back,
		struct body *body)
{
	const struct language *previous = language_use(language_find(letter->language));
	bool written = fit_body(arena, *letter, way_back, body);

	language_use(previous);
	return written;
}
