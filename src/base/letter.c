#include "base/letter.h"

#include <string.h>

#define LETTER_VERSION 1

static const char *const kind_names[] = {
	[LETTER_TURN] = "turn", [LETTER_ANSWER] = "answer", [LETTER_LAST_ANSWER] = "last-answer",
	[LETTER_TALK] = "talk", [LETTER_NOTICE] = "notice", [LETTER_INVITATION] = "invitation",
};

const char *letter_kind_name(enum letter_kind kind)
{
	return kind_names[kind];
}

static json_t *game_but_view_to_json(struct arena *arena, const struct letter_game *game)
{
	json_t *value = json_object();

	json_object_set_new(value, "name", json_text(game->name));
	json_object_set_new(value, "uid", json_text(game->uid));
	json_object_set_new(value, "kind", json_text(game->kind));
	json_object_set_new(value, "title", json_text(game->title));
	json_object_set_new(value, "seats", json_integer(game->seats));
	json_object_set_new(value, "options", json_text(facts_write(arena, &game->options)));
	json_object_set_new(value, "nicks", json_of_strings(game->nicks));
	json_object_set_new(value, "phase_id", json_integer(game->phase_id));
	json_object_set_new(value, "deadline", json_integer((json_int_t)game->deadline));
	json_object_set_new(value, "is_over", json_boolean(game->is_over));
	json_object_set_new(value, "viewer", json_integer(game->viewer));
	return value;
}

/* What is left out reads back as none. */
static void put(json_t *object, const char *key, json_t *value)
{
	if (json_is_null(value) || json_is_false(value) ||
	    (json_is_integer(value) && !json_integer_value(value)) ||
	    (json_is_array(value) && !json_array_size(value)))
		json_decref(value);
	else
		json_object_set_new(object, key, value);
}

static json_t *small_parts_to_json(const struct letter *letter)
{
	json_t *value = json_object();

	put(value, "version", json_integer(LETTER_VERSION));
	put(value, "kind", json_text(letter_kind_name(letter->kind)));
	put(value, "zone", json_text(letter->zone));
	put(value, "language", json_text(letter->language));
	put(value, "subject", message_to_json(letter->subject));
	put(value, "headline", messages_to_json(letter->headline));
	put(value, "paragraphs", messages_to_json(letter->paragraphs));
	put(value, "list", messages_to_json(letter->list));
	put(value, "document", json_text(letter->document));
	put(value, "unread", json_of_strings(letter->unread));
	put(value, "footnotes", messages_to_json(letter->footnotes));
	put(value, "shows_sheet", json_boolean(letter->shows_sheet));
	put(value, "shows_position", json_boolean(letter->shows_position));
	put(value, "shows_whole_past", json_boolean(letter->shows_whole_past));
	put(value, "teaches", json_boolean(letter->teaches));
	put(value, "question_id", json_integer(letter->question_id));
	put(value, "sign_in_id", json_integer(letter->sign_in_id));
	put(value, "offers_unsubscribe", json_boolean(letter->offers_unsubscribe));
	return value;
}

/* Ends the object that is being written with the members of this one, which it takes over. */
static void end_with(struct buffer *text, json_t *object)
{
	buffer_add(text, ",");
	buffer_add(text, json_write(text->arena, object) + strlen("{"));
	json_decref(object);
}

/* The view and the news are most of a letter, and so are written a quicker way. */
const char *letter_write(struct arena *arena, const struct letter *letter)
{
	struct buffer text = {arena};
	const char *comma = "";

	buffer_add(&text, "{\"news\":[");
	FOR_EACH (event, letter->news) {
		buffer_add(&text, comma);
		buffer_add(&text,
			   *event && (*event)->stored_form
				   ? (*event)->stored_form
				   : json_write(arena, json_in(arena, message_to_json(*event))));
		comma = ",";
	}
	buffer_add(&text, "]");
	if (letter->game.name) {
		buffer_add(&text, ",\"game\":{\"view\":");
		json_add_quoted(&text, facts_write(arena, &letter->game.view));
		end_with(&text, game_but_view_to_json(arena, &letter->game));
	}
	end_with(&text, small_parts_to_json(letter));
	return buffer_text(&text);
}

static bool read_facts_at(struct arena *arena, json_t *value, const char *key, struct facts *facts)
{
	const char *text = json_text_at(value, key);

	return text && !facts_read(arena, text, facts);
}

static bool game_from_json(struct arena *arena, json_t *value, struct letter_game *game)
{
	*game = (struct letter_game){
		.name = json_text_at(value, "name"),
		.uid = json_text_at(value, "uid"),
		.kind = json_text_at(value, "kind"),
		.title = json_text_at(value, "title"),
		.seats = (int)json_number_at(value, "seats"),
		.nicks = json_strings_at(arena, value, "nicks"),
		.phase_id = json_number_at(value, "phase_id"),
		.deadline = (instant_t)json_number_at(value, "deadline"),
		.is_over = json_flag_at(value, "is_over"),
		.viewer = (viewer_t)json_number_at(value, "viewer"),
	};
	return read_facts_at(arena, value, "options", &game->options) &&
	       read_facts_at(arena, value, "view", &game->view);
}

bool letter_read(struct arena *arena, const char *text, struct letter *letter)
{
	json_t *value = json_read(arena, text), *game = json_object_get(value, "game");

	if (json_number_at(value, "version") != LETTER_VERSION)
		return false;
	*letter = (struct letter){
		.zone = json_text_at(value, "zone"),
		.language = json_text_at(value, "language"),
		.subject = message_from_json(arena, json_object_get(value, "subject")),
		.headline = messages_from_json(arena, json_object_get(value, "headline")),
		.paragraphs = messages_from_json(arena, json_object_get(value, "paragraphs")),
		.list = messages_from_json(arena, json_object_get(value, "list")),
		.document = json_text_at(value, "document"),
		.unread = json_strings_at(arena, value, "unread"),
		.news = messages_from_json(arena, json_object_get(value, "news")),
		.footnotes = messages_from_json(arena, json_object_get(value, "footnotes")),
		.shows_sheet = json_flag_at(value, "shows_sheet"),
		.shows_position = json_flag_at(value, "shows_position"),
		.shows_whole_past = json_flag_at(value, "shows_whole_past"),
		.teaches = json_flag_at(value, "teaches"),
		.question_id = json_number_at(value, "question_id"),
		.sign_in_id = json_number_at(value, "sign_in_id"),
		.offers_unsubscribe = json_flag_at(value, "offers_unsubscribe"),
	};
	for (size_t kind = 0; kind < COUNT_OF(kind_names); kind++)
		if (text_equal(kind_names[kind], json_text_at(value, "kind")))
			letter->kind = kind;
	return !game || game_from_json(arena, game, &letter->game);
}
