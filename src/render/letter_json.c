#include "render/letter_json.h"

#include "i18n/format.h"
#include "render/letter_view.h"

struct scribe {
	struct arena *arena;
	struct reader reader;
	const struct letter_game *game;
	const struct game_views *views;
	const struct game_view *view; /* NULL if the letter has none, or none that can be read */
};

static struct scribe scribe_for(struct arena *arena, const struct game_views *views,
				const struct letter *letter)
{
	return (struct scribe){
		arena,
		{letter->zone, letter->game.nicks, .seat_names = letter->game.seat_names},
		&letter->game,
		views,
		letter_read_view(arena, views, letter)};
}

json_t *json_of_deadline(instant_t deadline)
{
	return deadline ? json_integer((json_int_t)deadline) : json_null();
}

json_t *seats_json(audience_t seats)
{
	json_t *numbers = json_array();

	FOR_EACH_SEAT_IN (seat, seats)
		json_array_append_new(numbers, json_integer(seat));
	return numbers;
}

static const char *words(const struct scribe *scribe, const struct message *message)
{
	return message_words(scribe->arena, message, &scribe->reader);
}

json_t *files_json(struct file_refs files)
{
	json_t *list = json_array();

	FOR_EACH (file, files)
		json_array_append_new(list, json_pack("{s:s, s:o, s:I}", "id", file->id, "name",
						      json_text(file->name), "bytes",
						      (json_int_t)file->size));
	return list;
}

static json_t *event_json(const struct scribe *scribe, const struct message *event)
{
	struct file_refs files = message_files(scribe->arena, event);

	return json_pack("{s:s, s:o, s:o*}", "id", event->id, "text",
			 json_text(words(scribe, event)), "files",
			 files.count ? files_json(files) : NULL);
}

static json_t *news_json(const struct scribe *scribe, struct messages news)
{
	json_t *list = json_array();

	FOR_EACH (event, news)
		if (*event)
			json_array_append_new(list, event_json(scribe, *event));
	return list;
}

static json_t *choice_json(const struct scribe *scribe, const struct choice *choice)
{
	json_t *fields = json_array();

	FOR_EACH (field, choice->fields) {
		json_t *values = json_array();

		FOR_EACH (value, field->values)
			json_array_append_new(values, json_text(value->words));
		json_array_append_new(fields, values);
	}
	return json_pack("{s:o, s:s, s:o, s:s}", "label", json_text(words(scribe, choice->label)),
			 "opening", choice->opening, "fields", fields, "example", choice->example);
}

static json_t *menus_json(const struct scribe *scribe, struct menus menus)
{
	json_t *list = json_array();

	FOR_EACH (menu, menus) {
		json_t *choices = json_array();

		FOR_EACH (choice, menu->choices)
			json_array_append_new(choices, choice_json(scribe, choice));
		json_array_append_new(list, json_pack("{s:o, s:o}", "title",
						      json_text(words(scribe, menu->title)),
						      "choices", choices));
	}
	return list;
}

static bool can_order(const struct scribe *scribe)
{
	return scribe->view && !scribe->game->is_over && viewer_is_seat(scribe->game->viewer);
}

static json_t *sheet_json(const struct scribe *scribe)
{
	if (!can_order(scribe) || scribe->views->in_turns)
		return json_null();
	return json_of_strings(view_sheet(scribe->arena, scribe->views, scribe->view));
}

static void add_orders(const struct scribe *scribe, json_t *object)
{
	const struct game_views *views = scribe->views;
	json_t *moves = json_null(), *menus = json_null();

	if (can_order(scribe) && views->in_turns)
		moves = json_of_strings(views->moves(scribe->arena, scribe->view));
	else if (can_order(scribe))
		menus = menus_json(scribe, views->menus(scribe->arena, scribe->view));
	json_object_set_new(object, "sheet", sheet_json(scribe));
	json_object_set_new(object, "moves", moves);
	json_object_set_new(object, "menus", menus);
}

/* A nickname that the reader may not know is null. */
static json_t *players_json(const struct scribe *scribe)
{
	json_t *players = json_array();

	FOR_EACH (nick, scribe->reader.nicks)
		json_array_append_new(players, **nick ? json_text(*nick) : json_null());
	return players;
}

json_t *letter_view_json(struct arena *arena, const struct game_views *views,
			 const struct letter *letter, audience_t awaited)
{
	struct scribe scribe = scribe_for(arena, views, letter);
	const struct letter_game *game = &letter->game;
	bool has_seat = viewer_is_seat(game->viewer);

	if (game->view.count && !scribe.view)
		return NULL;

	json_t *object =
		json_pack("{s:s, s:s, s:s, s:o, s:o, s:o, s:I, s:o, s:b, s:o, s:o}", "name",
			  game->name, "uid", game->uid, "game", game->kind, "options",
			  json_of_facts(&game->options), "players", players_json(&scribe), "seat",
			  has_seat ? json_integer(game->viewer) : json_null(), "phase_id",
			  (json_int_t)game->phase_id, "deadline", json_of_deadline(game->deadline),
			  "awaited", has_seat && audience_has(awaited, game->viewer), "facts",
			  json_of_facts(&game->view), "news", news_json(&scribe, letter->news));

	FOR_EACH (name, game->seat_names) {
		if (name == game->seat_names.items)
			json_object_set_new(object, "seat_names", json_array());
		json_array_append_new(json_object_get(object, "seat_names"),
				      json_text(message_words(arena, MESSAGE(arena, *name), NULL)));
	}
	add_orders(&scribe, object);
	return json_in(arena, object);
}

static json_t *text_json(const struct scribe *scribe, const struct letter *letter)
{
	struct strings lines = {0};

	FOR_EACH (paragraph, letter->paragraphs)
		PUSH(scribe->arena, lines, words(scribe, *paragraph));
	FOR_EACH (item, letter->list)
		PUSH(scribe->arena, lines, words(scribe, *item));
	if (letter->document)
		PUSH(scribe->arena, lines, letter->document);
	if (!lines.count && letter->headline.count)
		PUSH(scribe->arena, lines, words(scribe, letter->headline.items[0]));
	return json_text(strings_join(scribe->arena, lines, "\n"));
}

/* All that the server signed in the footnotes, without the sentences around it. */
static json_t *receipt_json(struct arena *arena, struct messages footnotes)
{
	struct strings pieces = {0};

	FOR_EACH (note, footnotes) {
		const struct argument *armour = message_argument(*note, "armour");

		if (armour)
			PUSH(arena, pieces, armour->text);
	}
	return json_text(pieces.count ? strings_join(arena, pieces, "\n") : NULL);
}

static json_t *letter_files_json(const struct letter *letter)
{
	json_t *all = files_json(letter->texts), *files = files_json(letter->files);

	json_array_extend(all, files);
	json_decref(files);
	return all;
}

json_t *letter_answer_json(struct arena *arena, const struct game_views *views,
			   const struct letter *letter)
{
	struct scribe scribe = scribe_for(arena, views, letter);

	return json_in(arena,
		       json_pack("{s:I, s:b, s:o, s:o, s:o, s:o, s:o, s:o}", "phase_id",
				 (json_int_t)letter->game.phase_id, "over", letter->game.is_over,
				 "text", text_json(&scribe, letter), "unread",
				 json_of_strings(letter->unread), "sheet", sheet_json(&scribe),
				 "news", news_json(&scribe, letter->news), "receipt",
				 receipt_json(arena, letter->footnotes), "files",
				 letter_files_json(letter)));
}
