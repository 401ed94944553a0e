#include "web/chat/post_log.h"

#include <glib.h>
#include <inttypes.h>

#include "i18n/time_text.h"
#include "model/thread.h"
#include "render/wording.h"
#include "table/letters/past.h"
#include "web/chat/conversation_list.h"

/* Neighbouring stretches share a post, by which a script knows that they meet. */
#define POSTS_AT_ONCE 30
#define NAME_COLOURS 8

/* Punctuation at its end belongs to the sentence. */
#define LINK "(https?://[^\\s<>\"]*[^\\s<>\".,;:!?)\\]'*»”])"

static bool hides_names(const struct chat *chat)
{
	return table_hides_names(chat->exchange->table, chat->exchange->member);
}

/* What stands for a speaker in a link. NULL for one whom the reader may not know of. */
static const char *speaker_word(const struct chat *chat, const struct member *member)
{
	if (!member || member->role != ROLE_PLAYER)
		return FROM_MASTER;
	if (!hides_names(chat))
		return member->nick;
	return member->seat ? text_format(chat->exchange->arena, "%d", member->seat) : NULL;
}

static const char *speaker_name(const struct chat *chat, const struct member *member)
{
	struct arena *arena = chat->exchange->arena;

	return member && member->role == ROLE_PLAYER
		       ? player_label(chat->exchange->table, member, chat->exchange->member)
		       : message_words(arena, MESSAGE(arena, "web.chat.master"), NULL);
}

static struct ids speakers_called(const struct chat *chat, const char *word)
{
	const struct table *table = chat->exchange->table;
	struct ids speakers = {0};

	FOR_EACH (member, table->members)
		if (word && (*member)->role != ROLE_WATCHER &&
		    text_equal(speaker_word(chat, *member), word))
			PUSH(table->arena, speakers, (*member)->id);
	return speakers;
}

bool post_log_has_speaker(const struct chat *chat, const char *from)
{
	return speakers_called(chat, from).count > 0;
}

static void put_speaker(const struct chat *chat, json_t *object, const struct member *member)
{
	const char *word = speaker_word(chat, member);

	put_text(object, "speaker", speaker_name(chat, member));
	put_text(object, "speaker_argument",
		 word ? url_argument(chat->exchange->arena, word) : NULL);
}

static void put_filter(const struct chat *chat, const struct member *member, const char *from)
{
	json_t *item = put_item(chat->values, "filters");

	put_speaker(chat, item, member);
	put_flag(item, "is_chosen", text_equal(speaker_word(chat, member), from));
}

/* All who have had a seat or hold a place, so that the list says nothing of who has spoken. */
static void put_filters(const struct chat *chat, const char *from)
{
	const struct table *table = chat->exchange->table;
	/* The members are in the order of their joining, which would tell who is who. */
	struct members members = hides_names(chat) ? table_players(table) : table->members;
	struct ids chosen = speakers_called(chat, from);
	struct strings words = {0};

	FOR_EACH (member, members) {
		const char *word =
			(*member)->role == ROLE_PLAYER &&
					((*member)->seat || (*member)->standing == STANDING_ACTIVE)
				? speaker_word(chat, *member)
				: NULL;

		if (!word || strings_contain(words, word))
			continue;
		PUSH(table->arena, words, word);
		put_filter(chat, *member, from);
	}
	put_filter(chat, NULL, from);
	if (chosen.count) {
		put_text(chat->values, "filter", url_argument(table->arena, from));
		put_words(table->arena, chat->values, "filter_title",
			  MESSAGE(table->arena, "web.chat.filter.only",
				  ARG_TEXT("nick",
					   speaker_name(chat,
							table_member(table, chosen.items[0])))));
	}
}

static void put_pieces(json_t *item, const GRegex *link, const char *text)
{
	g_auto(GStrv) pieces = g_regex_split(link, text ? text : "", 0);

	for (size_t i = 0; pieces[i]; i++)
		put_text(put_item(item, "pieces"), i % 2 ? "link" : "words", pieces[i]);
}

/* The first post shown repeats the headings that it falls under. */
static void put_heading(json_t *item, const char *kind, const char *words, bool is_new)
{
	json_t *heading = put_item(item, "headings");

	put_flag(heading, kind, true);
	put_text(heading, "words", words);
	put_flag(heading, "is_repeated", !is_new);
}

static const char *date_of(const struct chat *chat, const struct placed_post *post)
{
	return date_words(chat->exchange->arena, (int64_t)post->at, chat->reader.zone);
}

static void put_headings(const struct chat *chat, json_t *item, const struct placed_post *post,
			 const struct placed_post *previous, bool is_first)
{
	const char *date = date_of(chat, post);
	bool is_new_phase = !previous || previous->phase_id != post->phase_id;
	bool is_new_date = !previous || !text_equal(date, date_of(chat, previous));

	if (is_new_phase || is_first)
		put_heading(item, "is_phase",
			    message_words(chat->exchange->arena,
					  past_phase_title(chat->exchange->table, post->phase_id),
					  &chat->reader),
			    is_new_phase);
	if (is_new_date || is_first)
		put_heading(item, "is_date", date, is_new_date);
}

static const char *text_argument(const struct message *message, const char *name)
{
	const struct argument *argument = message ? message_argument(message, name) : NULL;

	return argument ? argument->text : NULL;
}

static void put_writer(const struct chat *chat, json_t *item, const struct placed_post *post)
{
	struct arena *arena = chat->exchange->arena;
	const struct member *speaker = table_member(chat->exchange->table, post->speaker_id);
	const char *nick = speaker ? NULL : text_argument(post->message, "nick");

	put_speaker(chat, item, speaker);
	if (nick) {
		put_text(item, "speaker", nick);
		put_text(item, "speaker_argument",
			 hides_names(chat) ? NULL : url_argument(arena, nick));
	}
	put_flag(item, "is_own", speaker == chat->exchange->member);
	/* Their own name on their copy would look as if it had gone out. */
	put_flag(item, "is_unsigned",
		 speaker == chat->exchange->member && chat->open.kind == CONVERSATION_UNSIGNED_OUT);
	put_flag(item, "by_master", !nick && !(speaker && speaker->role == ROLE_PLAYER));
	put_count(item, "colour", speaker ? 1 + speaker->seat % NAME_COLOURS : 0);
}

static json_t *put_post(const struct chat *chat, const struct placed_post *post, const GRegex *link)
{
	struct arena *arena = chat->exchange->arena;
	const char *id = post->message ? post->message->id : "talk.";
	const struct argument *total =
		post->message ? message_argument(post->message, "total") : NULL;
	json_t *item = put_item(chat->values, "posts");

	put_count(item, "place", post->place);
	if (!text_starts(id, "talk."))
		put_text(item, "notice", message_words(arena, post->message, &chat->reader));
	else if (post->message && post_is_unsigned(post->message))
		put_flag(item, "is_unsigned", true);
	else
		put_writer(chat, item, post);
	if (total)
		put_text(item, "total", text_format(arena, "%" PRId64, total->number));
	put_text(item, "hour", hour_words(arena, (int64_t)post->at, chat->reader.zone));
	put_text(item, "time", time_words(arena, (int64_t)post->at, chat->reader.zone));
	put_pieces(item, link, text_argument(post->message, "text"));
	json_object_set_new(item, "files", json_array());
	files_add_wording(arena, json_object_get(item, "files"),
			  message_files(arena, post->message));
	return item;
}

/* The way to the first unread post, if the stretch begins after it. */
static void put_backlog(const struct chat *chat, int64_t first_unread)
{
	struct arena *arena = chat->exchange->arena;
	json_t *backlog = json_object();

	put_count(backlog, "place", first_unread);
	put_count(backlog, "through", first_unread + POSTS_AT_ONCE - 2);
	put_words(arena, backlog, "words",
		  MESSAGE(arena, "web.chat.backlog", ARG_NUMBER("n", chat->progress.unread)));
	json_object_set_new(chat->values, "backlog", backlog);
}

void post_log_put(struct chat *chat, struct log_choice choice)
{
	const struct table *table = chat->exchange->table;
	struct post_search search = {chat->open.name, speakers_called(chat, choice.from),
				     chat_event_at(chat, choice.through), POSTS_AT_ONCE + 1};
	struct placed_posts posts = reading_posts(table->transaction->db, &chat->listener, search);
	size_t first = posts.count > POSTS_AT_ONCE;
	bool has_later = choice.through && choice.through < chat->progress.posts;
	int64_t first_unread = chat->progress.posts - chat->progress.unread + 1;
	g_autoptr(GRegex) link = g_regex_new(LINK, 0, 0, NULL);

	for (size_t i = first; i < posts.count; i++) {
		const struct placed_post *post = &posts.items[i];
		json_t *item = put_post(chat, post, link);

		put_headings(chat, item, post, i ? post - 1 : NULL, i == first);
		put_flag(item, "has_earlier", i == first && first);
		put_flag(item, "is_first_unread", !choice.from && post->place == first_unread);
		put_flag(item, "has_later", has_later && i == posts.count - 1);
		put_count(item, "later", choice.from ? 0 : post->place + POSTS_AT_ONCE - 1);
	}
	if (first && !choice.from && !has_later && first_unread < posts.items[first].place)
		put_backlog(chat, first_unread);
	if (posts.count && !choice.from && posts.items[posts.count - 1].place >= first_unread)
		put_count(chat->values, "read_through", posts.items[posts.count - 1].place);
	put_flag(chat->values, "has_later", has_later);
	put_filters(chat, choice.from);
	put_words(table->arena, chat->values, "zone",
		  MESSAGE(table->arena, "web.chat.zone",
			  ARG_TEXT("zone", chat->reader.zone ? chat->reader.zone : "UTC")));
}
