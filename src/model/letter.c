#include "model/letter.h"

/* In letters that release 0.1.0 stored, whose games had at most 30 seats. */
#define FIRST_RELEASES_VIEWER_GM 31

#define LETTER_VERSION 1

static const char *const kind_names[] = {
	[LETTER_TURN] = "turn", [LETTER_ANSWER] = "answer", [LETTER_LAST_ANSWER] = "last-answer",
	[LETTER_TALK] = "talk", [LETTER_NOTICE] = "notice", [LETTER_INVITATION] = "invitation",
};

struct reader letter_reader(const struct letter *letter)
{
	return (struct reader){letter->zone, letter->game.nicks,
			       letter->game.words ? letter->game.words : letter->game.kind,
			       .seat_names = letter->game.seat_names};
}

const char *letter_kind_name(enum letter_kind kind)
{
	return kind_names[kind];
}

void letter_add_left_out(struct letter *letter, struct arena *arena, const struct message *message)
{
	PUSH(arena, letter->paragraphs, message);
	letter->tells_of_left_out = true;
}

/* These leave out what is empty, and that reads back as none. */

static void put_text(json_t *out, const char *key, const char *text)
{
	if (text)
		json_object_set_new(out, key, json_text(text));
}

static void put_number(json_t *out, const char *key, int64_t number)
{
	if (number)
		json_object_set_new(out, key, json_integer(number));
}

static void put_flag(json_t *out, const char *key, bool flag)
{
	if (flag)
		json_object_set_new(out, key, json_true());
}

static void put_messages(json_t *out, const char *key, struct messages messages)
{
	if (messages.count)
		json_object_set_new(out, key, messages_to_json(messages));
}

static void put_strings(json_t *out, const char *key, struct strings strings)
{
	if (strings.count)
		json_object_set_new(out, key, json_of_strings(strings));
}

static json_t *game_to_json(struct arena *arena, const struct letter_game *game)
{
	json_t *out = json_object();

	put_text(out, "name", game->name);
	put_text(out, "uid", game->uid);
	put_text(out, "kind", game->kind);
	put_text(out, "title", game->title);
	put_number(out, "rules_version", game->rules_version);
	put_number(out, "seats", game->seats);
	put_text(out, "options", facts_write(arena, &game->options));
	put_strings(out, "nicks", game->nicks);
	put_strings(out, "seat_names", game->seat_names);
	put_number(out, "phase_id", game->phase_id);
	put_number(out, "deadline", (int64_t)game->deadline);
	put_flag(out, "is_over", game->is_over);
	put_number(out, "viewer", game->viewer);
	put_text(out, "view", facts_write(arena, &game->view));
	return out;
}

const char *letter_write(struct arena *arena, const struct letter *letter)
{
	json_t *out = json_object();

	put_number(out, "version", LETTER_VERSION);
	put_text(out, "kind", letter_kind_name(letter->kind));
	put_text(out, "zone", letter->zone);
	put_text(out, "language", letter->language);
	if (letter->subject)
		json_object_set_new(out, "subject", message_to_json(letter->subject));
	put_messages(out, "headline", letter->headline);
	put_messages(out, "paragraphs", letter->paragraphs);
	put_messages(out, "list", letter->list);
	put_text(out, "document", letter->document);
	put_strings(out, "unread", letter->unread);
	put_messages(out, "news", letter->news);
	put_number(out, "news_left_out", (int64_t)letter->news_left_out);
	put_messages(out, "carried_news", letter->carried.news);
	put_number(out, "carried_answer_count", (int64_t)letter->carried.answer_count);
	put_messages(out, "carried_answers", letter->carried.answers);
	if (letter->threads.count)
		json_object_set_new(out, "threads", threads_to_json(letter->threads));
	put_messages(out, "replies", letter->replies);
	put_messages(out, "footnotes", letter->footnotes);
	put_messages(out, "texts", file_refs_to_messages(arena, letter->texts));
	put_messages(out, "files", file_refs_to_messages(arena, letter->files));
	put_messages(out, "text_headings", letter->text_headings);
	if (letter->zip.count)
		json_object_set_new(out, "zip", listing_to_json(letter->zip));
	put_text(out, "zip_name", letter->zip_name);
	put_text(out, "attachment_name", letter->attachment.name);
	put_text(out, "attachment", letter->attachment.base64);
	if (letter->game.name)
		json_object_set_new(out, "game", game_to_json(arena, &letter->game));
	put_flag(out, "shows_sheet", letter->shows_sheet);
	put_flag(out, "shows_position", letter->shows_position);
	put_flag(out, "shows_whole_past", letter->shows_whole_past);
	put_flag(out, "teaches", letter->teaches);
	put_text(out, "talk_primer", letter->talk_primer);
	put_number(out, "question_id", letter->question_id);
	put_number(out, "guess_number", letter->guess_number);
	put_text(out, "guess", letter->guess);
	put_number(out, "route", letter->route);
	put_number(out, "sign_in_id", letter->sign_in_id);
	put_flag(out, "offers_unsubscribe", letter->offers_unsubscribe);
	put_flag(out, "unsubscribes_from_talk", letter->unsubscribes_from_talk);
	return json_write_new(arena, out);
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
		.seat_names = json_strings_at(arena, value, "seat_names"),
		.phase_id = json_number_at(value, "phase_id"),
		.deadline = (instant_t)json_number_at(value, "deadline"),
		.is_over = json_flag_at(value, "is_over"),
		.viewer = (viewer_t)json_number_at(value, "viewer"),
	};
	if (game->viewer == FIRST_RELEASES_VIEWER_GM && game->seats < game->viewer)
		game->viewer = VIEWER_GM;
	/* Release 0.1.0 wrote none, and had only first versions. */
	game->rules_version = json_object_get(value, "rules_version")
				      ? (int)json_number_at(value, "rules_version")
				      : 1;
	return read_facts_at(arena, value, "options", &game->options) &&
	       read_facts_at(arena, value, "view", &game->view);
}

static struct file_refs files_at(struct arena *arena, json_t *value, const char *key)
{
	return file_refs_from_messages(arena,
				       messages_from_json(arena, json_object_get(value, key)));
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
		.news_left_out = json_number_at(value, "news_left_out"),
		.carried = {messages_from_json(arena, json_object_get(value, "carried_news")),
			    json_number_at(value, "carried_answer_count"),
			    messages_from_json(arena, json_object_get(value, "carried_answers"))},
		.threads = threads_from_json(arena, json_object_get(value, "threads")),
		.replies = messages_from_json(arena, json_object_get(value, "replies")),
		.footnotes = messages_from_json(arena, json_object_get(value, "footnotes")),
		.texts = files_at(arena, value, "texts"),
		.files = files_at(arena, value, "files"),
		.text_headings = messages_from_json(arena, json_object_get(value, "text_headings")),
		.zip = listing_from_json(arena, json_object_get(value, "zip")),
		.zip_name = json_text_at(value, "zip_name"),
		.attachment = {json_text_at(value, "attachment_name"),
			       json_text_at(value, "attachment")},
		.shows_sheet = json_flag_at(value, "shows_sheet"),
		.shows_position = json_flag_at(value, "shows_position"),
		.shows_whole_past = json_flag_at(value, "shows_whole_past"),
		.teaches = json_flag_at(value, "teaches"),
		.talk_primer = json_text_at(value, "talk_primer"),
		.question_id = json_number_at(value, "question_id"),
		.guess_number = json_number_at(value, "guess_number"),
		.guess = json_text_at(value, "guess"),
		.route = json_number_at(value, "route"),
		.sign_in_id = json_number_at(value, "sign_in_id"),
		.offers_unsubscribe = json_flag_at(value, "offers_unsubscribe"),
		.unsubscribes_from_talk = json_flag_at(value, "unsubscribes_from_talk"),
	};
	for (size_t kind = 0; kind < COUNT_OF(kind_names); kind++)
		if (text_equal(kind_names[kind], json_text_at(value, "kind")))
			letter->kind = kind;
	return !game || game_from_json(arena, game, &letter->game);
}
