#include "base/letter.h"

#include "base/json_writer.h"

#define LETTER_VERSION 1
#define USUAL_BYTES 2048

static const char *const kind_names[] = {
	[LETTER_TURN] = "turn", [LETTER_ANSWER] = "answer", [LETTER_LAST_ANSWER] = "last-answer",
	[LETTER_TALK] = "talk", [LETTER_NOTICE] = "notice", [LETTER_INVITATION] = "invitation",
};

const char *letter_kind_name(enum letter_kind kind)
{
	return kind_names[kind];
}

/* These leave out what is empty, and that reads back as none. */

static void put_text(struct buffer *out, const char *key, const char *text)
{
	if (text)
		json_put_text(out, key, text);
}

static void put_number(struct buffer *out, const char *key, int64_t number)
{
	if (number)
		json_put_number(out, key, number);
}

static void put_flag(struct buffer *out, const char *key, bool flag)
{
	if (flag)
		json_put_raw(out, key, "true");
}

static void put_messages(struct buffer *out, const char *key, struct messages messages)
{
	if (messages.count)
		messages_put(out, key, messages);
}

static void put_strings(struct buffer *out, const char *key, struct strings strings)
{
	if (!strings.count)
		return;
	json_put_raw(out, key, "[");
	FOR_EACH (text, strings)
		json_put_text(out, NULL, *text);
	buffer_add(out, "]");
}

static void put_game(struct buffer *out, const struct letter_game *game)
{
	json_put_raw(out, "game", "{");
	put_text(out, "name", game->name);
	put_text(out, "uid", game->uid);
	put_text(out, "kind", game->kind);
	put_text(out, "title", game->title);
	put_number(out, "seats", game->seats);
	put_text(out, "options", facts_write(out->arena, &game->options));
	put_strings(out, "nicks", game->nicks);
	put_number(out, "phase_id", game->phase_id);
	put_number(out, "deadline", (int64_t)game->deadline);
	put_flag(out, "is_over", game->is_over);
	put_number(out, "viewer", game->viewer);
	put_text(out, "view", facts_write(out->arena, &game->view));
	buffer_add(out, "}");
}

const char *letter_write(struct arena *arena, const struct letter *letter)
{
	struct buffer out = {arena};

	buffer_reserve(&out, USUAL_BYTES);
	buffer_add(&out, "{");
	put_number(&out, "version", LETTER_VERSION);
	put_text(&out, "kind", letter_kind_name(letter->kind));
	put_text(&out, "zone", letter->zone);
	put_text(&out, "language", letter->language);
	if (letter->subject)
		message_put(&out, "subject", letter->subject);
	put_messages(&out, "headline", letter->headline);
	put_messages(&out, "paragraphs", letter->paragraphs);
	put_messages(&out, "list", letter->list);
	put_text(&out, "document", letter->document);
	put_strings(&out, "unread", letter->unread);
	put_messages(&out, "news", letter->news);
	put_messages(&out, "footnotes", letter->footnotes);
	if (letter->game.name)
		put_game(&out, &letter->game);
	put_flag(&out, "shows_sheet", letter->shows_sheet);
	put_flag(&out, "shows_position", letter->shows_position);
	put_flag(&out, "shows_whole_past", letter->shows_whole_past);
	put_flag(&out, "teaches", letter->teaches);
	put_number(&out, "question_id", letter->question_id);
	put_number(&out, "sign_in_id", letter->sign_in_id);
	put_flag(&out, "offers_unsubscribe", letter->offers_unsubscribe);
	buffer_add(&out, "}");
	return buffer_text(&out);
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
