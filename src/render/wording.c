#include "render/wording.h"

#include "i18n/format.h"
#include "i18n/order_words.h"
#include "render/buttons.h"
#include "render/letter_view.h"
#include "render/markdown.h"

struct pen {
	struct arena *arena;
	struct reader reader;
	json_t *page;
	struct illustrations *illustrations; /* NULL unless they are wanted */
	const struct game_views *views;
	const struct game_view *view; /* NULL until it has been read */
};

static json_t *words(const struct pen *pen, const struct message *message)
{
	return json_text(message_words(pen->arena, message, &pen->reader));
}

static const char *in_their_words(const struct pen *pen, const char *orders)
{
	struct strings nicks = pen->reader.nicks;

	return order_words_show_named(
		pen->arena, pen->reader.game, nicks,
		view_mark_seats(pen->arena, pen->views, pen->view, nicks, orders));
}

void files_add_wording(struct arena *arena, json_t *array, struct file_refs files)
{
	FOR_EACH (file, files)
		json_array_append_new(
			array,
			json_pack("{s:s, s:o, s:s, s:I}", "id", file->id, "name",
				  json_text(file->name), "size",
				  message_words(arena, file_size_message(arena, file->size), NULL),
				  "bytes", (json_int_t)file->size));
}

static json_t *passage(const struct pen *pen, const char *text)
{
	struct strings lines = text_split(pen->arena, text_trim(pen->arena, text), '\n');
	json_t *array = json_array();

	FOR_EACH (line, lines)
		json_array_append_new(array, json_pack("{s:o, s:b}", "text", json_text(*line),
						       "first", line == lines.items));
	return json_pack("{s:o}", "lines", array);
}

static void add_passage(const struct pen *pen, const char *list, const struct message *message)
{
	if (!message)
		return;
	if (!json_object_get(pen->page, list))
		json_object_set_new(pen->page, list, json_array());
	json_array_append_new(json_object_get(pen->page, list),
			      passage(pen, message_words(pen->arena, message, &pen->reader)));
}

/* A message's files are its last lines. */
static void link_files(const struct pen *pen, const char *game, const struct message *event)
{
	struct file_refs files = message_files(pen->arena, event);
	json_t *news = json_object_get(pen->page, "news");
	json_t *lines = json_object_get(json_array_get(news, json_array_size(news) - 1), "lines");
	size_t index = json_array_size(lines) - files.count;

	FOR_EACH (file, files)
		json_object_set_new(json_array_get(lines, index++), "file_path",
				    json_text(file_path(pen->arena, game, file->id)));
}

static void add_passages(const struct pen *pen, const char *list, struct messages messages)
{
	FOR_EACH (message, messages)
		add_passage(pen, list, *message);
}

static json_t *sections_wording(const struct pen *pen, struct sections sections)
{
	json_t *array = json_array();

	FOR_EACH (section, sections) {
		json_t *rows = json_array();

		FOR_EACH (row, section->rows)
			json_array_append_new(rows, json_pack("{s:o, s:o}", "label",
							      words(pen, row->label), "value",
							      words(pen, row->value)));
		json_array_append_new(array, json_pack("{s:o, s:o}", "heading",
						       words(pen, section->heading), "rows", rows));
	}
	return array;
}

static json_t *field_wording(const struct pen *pen, const struct field *field)
{
	json_t *values = json_array();

	FOR_EACH (value, field->values)
		json_array_append_new(
			values,
			json_pack("{s:s, s:o}", "words", value->words, "label",
				  value->label ? words(pen, value->label)
					       : json_text(in_their_words(pen, value->words))));
	return json_pack("{s:o, s:o, s:b}", "label", words(pen, field->label), "values", values,
			 "is_text", field->is_text);
}

static json_t *choice_wording(const struct pen *pen, const struct choice *choice)
{
	json_t *fields = json_array();

	FOR_EACH (field, choice->fields)
		json_array_append_new(fields, field_wording(pen, field));
	return json_pack("{s:o, s:s, s:s, s:s, s:s, s:b, s:o}", "label", words(pen, choice->label),
			 "canonical_example", choice->example, "opening", choice->opening, "usage",
			 in_their_words(pen, choice->usage), "example",
			 in_their_words(pen, choice->example), "likely", choice->likely, "fields",
			 fields);
}

static void add_buttons(const struct pen *pen, struct menus menus)
{
	struct strings buttons = buttons_of_menus(pen->arena, pen->views, menus);

	FOR_EACH (orders, buttons)
		*orders = in_their_words(pen, *orders);
	json_object_set_new(pen->page, "buttons", json_of_strings(buttons));
}

static void add_menus(const struct pen *pen, struct menus menus)
{
	const struct choice *example = NULL;
	json_t *array = json_array();

	FOR_EACH (menu, menus) {
		json_t *choices = json_array();

		FOR_EACH (choice, menu->choices) {
			json_array_append_new(choices, choice_wording(pen, choice));
			if (!example || (choice->likely && !example->likely))
				example = choice;
		}
		json_array_append_new(array, json_pack("{s:o, s:b, s:b, s:o}", "title",
						       words(pen, menu->title), "is_public",
						       menu->is_public, "is_secret",
						       menu->is_secret, "choices", choices));
	}
	json_object_set_new(pen->page, "menus", array);
	add_buttons(pen, menus);
	if (example)
		json_object_set_new(pen->page, "example",
				    json_text(in_their_words(pen, example->example)));
}

static const struct message *call_to_act(struct arena *arena, const struct letter_game *game,
					 const struct briefing *briefing,
					 struct phase_info phase_info)
{
	const char *id = game->is_over || phase_info.timing == UNTIMED    ? "task.over"
			 : !game->deadline                                ? "task.paused"
			 : audience_has(phase_info.awaited, game->viewer) ? "task.player"
									  : "task.onlooker";

	/* A game master has ended it in mid-phase. */
	if (game->is_over && briefing->silence)
		return MESSAGE(arena, "event.finished");
	return MESSAGE(arena, id, ARG_MESSAGE("title", briefing->title),
		       ARG_MESSAGE("task", briefing->task), ARG_TIME("deadline", game->deadline),
		       ARG_MESSAGE("silence", briefing->silence));
}

static void add_position(const struct pen *pen, const struct letter *letter,
			 const struct game_views *views, const struct game_view *view,
			 const struct briefing *briefing)
{
	struct phase_info phase_info = view_phase_info(views, view, letter->game.seats);

	add_passage(pen, letter->headline.count ? "paragraphs" : "headline",
		    call_to_act(pen->arena, &letter->game, briefing, phase_info));
	if (views->is_adjudicated && !letter->game.is_over && viewer_is_seat(letter->game.viewer) &&
	    audience_has(phase_info.awaited, letter->game.viewer))
		json_object_set_new(pen->page, "asks_for_sheet", json_true());
	if (letter->teaches)
		add_passages(pen, "primer", briefing->primer);
	if (letter->teaches && viewer_is_seat(letter->game.viewer) &&
	    !audience_has(phase_info.waiting, letter->game.viewer))
		add_passage(pen, "first_steps",
			    MESSAGE(pen->arena,
				    views->in_turns         ? "primer.moving"
				    : views->is_adjudicated ? "primer.sending-sheets"
							    : "primer.replying",
				    ARG_MESSAGE("talk",
						MESSAGE(pen->arena, letter->talk_primer
									    ? letter->talk_primer
									    : "primer.talk"))));
	if (letter->teaches)
		add_passage(pen, "first_steps",
			    MESSAGE(pen->arena, "primer.rulebook",
				    ARG_ORDERS("command", text_format(pen->arena, "rules %s",
								      letter->game.kind))));
	add_passages(pen, "secrets", briefing->secrets);
	if (briefing->diagram.count)
		json_object_set_new(pen->page, "diagram",
				    json_text(strings_join(pen->arena, briefing->diagram, "\n")));
	if (pen->illustrations) {
		*pen->illustrations = (struct illustrations){
			view_pictures(pen->arena, views, view, DEPTH_RECENT), pen->reader};
		/* With everyone by name, readers can share one picture. */
		pen->illustrations->reader.seat = 0;
	}
	json_object_set_new(pen->page, "position", sections_wording(pen, briefing->position));
	json_object_set_new(pen->page, "past", sections_wording(pen, briefing->past));
	if (!letter->game.is_over)
		add_menus(pen, views->menus(pen->arena, view));
}

static void add_sheet(const struct pen *pen, struct strings orders)
{
	json_object_set_new(
		pen->page, "sheet",
		json_pack("{s:o, s:s*}", "canonical", json_of_strings(orders), "orders",
			  orders.count ? in_their_words(pen, strings_join(pen->arena, orders, "; "))
				       : NULL));
}

/* Gives the phase's title. */
static bool add_view(struct pen *pen, const struct game_views *views, const struct letter *letter,
		     const struct message **title)
{
	const struct game_view *view = letter_read_view(pen->arena, views, letter);

	if (!views || !view)
		return false;

	struct briefing briefing = views->describe(
		pen->arena, view, letter->shows_whole_past ? DEPTH_WHOLE : DEPTH_RECENT);

	*title = briefing.title;
	pen->views = views;
	pen->view = view;
	if (letter->shows_position)
		add_position(pen, letter, views, view, &briefing);
	if (letter->shows_sheet && !views->is_adjudicated)
		add_sheet(pen, view_sheet(pen->arena, views, view));
	return true;
}

static void add_game(const struct pen *pen, const struct letter_game *game)
{
	struct arena *arena = pen->arena;
	json_t *about = json_pack("{s:s, s:o}", "name", game->name, "title",
				  words(pen, MESSAGE(arena, game->title)));

	if (game->deadline)
		json_object_set_new(about, "deadline",
				    json_text(time_words(arena, game->deadline, pen->reader.zone)));
	json_object_set_new(pen->page, "game", about);
	if (viewer_is_seat(game->viewer))
		json_object_set_new(
			pen->page, "you",
			words(pen, MESSAGE(arena, "you.player", ARG_SEAT("seat", game->viewer))));
	else if (game->viewer == VIEWER_GM)
		json_object_set_new(pen->page, "you", words(pen, MESSAGE(arena, "you.master")));
}

/* A document is Markdown, in which an image has a paragraph to itself. */
static const char *without_images(struct arena *arena, const char *document)
{
	struct strings lines = text_split(arena, document, '\n'), kept = {0};
	bool in_image = false;

	FOR_EACH (line, lines) {
		in_image |= text_starts(*line, "![");
		if (!in_image)
			PUSH(arena, kept, *line);
		in_image &= **line != '\0';
	}
	return strings_join(arena, kept, "\n");
}

static void add_files(const struct pen *pen, const struct letter *letter)
{
	json_t *texts = json_array(), *files = json_array();

	FOR_EACH (shown, letter->shown_texts)
		json_array_append_new(
			texts,
			json_pack("{s:o, s:o*, s:o*}", "text", json_text(shown->text), "markup",
				  shown->is_markdown ? markdown_markup(pen->arena, shown->text)
						     : NULL,
				  "heading", shown->heading ? words(pen, shown->heading) : NULL));
	json_object_set_new(pen->page, "texts", texts);
	files_add_wording(pen->arena, files, letter->texts);
	files_add_wording(pen->arena, files, letter->files);
	json_object_set_new(pen->page, "letter_files", files);
}

json_t *letter_wording_illustrated(struct arena *arena, const struct game_views *views,
				   const struct letter *letter, struct illustrations *illustrations)
{
	struct pen pen = {arena,
			  {letter->zone, letter->game.nicks,
			   views ? views->game_id : letter->game.kind,
			   viewer_is_seat(letter->game.viewer) ? letter->game.viewer : 0,
			   letter->game.seat_names},
			  json_in(arena, json_object())};
	const struct message *title = NULL;

	pen.illustrations = illustrations;
	add_passages(&pen, "headline", letter->headline);
	add_passages(&pen, "paragraphs", letter->paragraphs);
	if (letter->carried.answer_count)
		add_passage(&pen, "paragraphs",
			    MESSAGE(arena, "letter.carries-answers",
				    ARG_NUMBER("n", letter->carried.answer_count)));
	add_passages(&pen, "paragraphs", letter->carried.answers);
	add_passages(&pen, "list", letter->list);
	if (letter->news_left_out)
		add_passage(&pen, "news",
			    MESSAGE(arena, "letter.news-left-out",
				    ARG_NUMBER("n", letter->news_left_out)));
	add_passages(&pen, "news", letter->carried.news);
	FOR_EACH (event, letter->news) {
		add_passage(&pen, "news", *event);
		link_files(&pen, letter->game.name, *event);
	}
	add_passages(&pen, "footnotes", letter->footnotes);
	if (letter->document)
		json_object_set_new(pen.page, "document",
				    passage(&pen, without_images(arena, letter->document)));
	if (letter->document && text_starts(letter->document, "# "))
		json_object_set_new(
			pen.page, "rulebook",
			markdown_markup(arena, without_images(arena, letter->document)));
	if (letter->texts.count || letter->files.count)
		add_files(&pen, letter);
	if (letter->unread.count)
		json_object_set_new(pen.page, "unread", json_of_strings(letter->unread));
	if (letter->game.name)
		add_game(&pen, &letter->game);
	if (letter->game.view.count && !add_view(&pen, views, letter, &title))
		return NULL;
	if (letter->subject)
		title = letter->subject;
	json_object_set_new(pen.page, "title", words(&pen, title));
	json_object_set_new(
		pen.page, "subject",
		words(&pen,
		      MESSAGE(arena, letter->game.name ? "subject.of-game" : "subject.of-service",
			      ARG_TEXT("name", letter->game.name), ARG_MESSAGE("title", title))));
	return pen.page;
}

json_t *letter_wording(struct arena *arena, const struct game_views *views,
		       const struct letter *letter)
{
	return letter_wording_illustrated(arena, views, letter, NULL);
}
