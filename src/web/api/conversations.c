/* A member's conversations and their newest posts, for programs. */
#include "table/talk/conversations.h"

#include <glib.h>

#include "i18n/format.h"
#include "model/thread.h"
#include "render/letter_json.h"
#include "table/core/talk_channels.h"
#include "web/api/api.h"
#include "web/chat/conversation_list.h"
#include "web/http/layout.h"

#define POSTS_LISTED 100

static json_t *words_of(const struct exchange *exchange, const struct message *message)
{
	struct reader reader = table_reader(exchange->table, exchange->member);

	return json_text(message_words(exchange->arena, message, &reader));
}

static json_t *invitations_json(const struct exchange *exchange)
{
	struct alliances known = alliances_known_to(exchange->table, exchange->member);
	json_t *list = json_array();

	FOR_EACH (alliance, known)
		if (audience_has(alliance->invited, exchange->member->seat))
			json_array_append_new(
				list,
				json_pack("{s:s, s:o}", "name", alliance->conversation, "title",
					  words_of(exchange,
						   alliance_label(exchange->arena, alliance))));
	return list;
}

struct response api_list_conversations(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	struct conversations all = conversations_of(exchange->table, exchange->member);
	json_t *list = json_array();

	FOR_EACH (each, all)
		json_array_append_new(
			list, json_pack("{s:s, s:o, s:o, s:s?}", "name", each->name, "title",
					words_of(exchange, each->title), "who_reads",
					words_of(exchange, each->who_reads), "readers",
					!audience_is_empty(each->readers.audience)
						? readers_write(arena, each->readers)
						: NULL));
	return respond_json(exchange, MHD_HTTP_OK,
			    json_in(arena, json_pack("{s:o, s:o}", "conversations", list,
						     "invitations", invitations_json(exchange))));
}

/* NULL for what is no roll. */
static json_t *roll_json(const struct message *message)
{
	if (!text_equal(message->id, "dice.open") && !text_equal(message->id, "dice.secret"))
		return NULL;
	return json_pack("{s:b, s:I, s:s, s:I}", "secret", text_equal(message->id, "dice.secret"),
			 "number", (json_int_t)message_argument(message, "number")->number, "dice",
			 message_argument(message, "dice")->text, "total",
			 (json_int_t)message_argument(message, "total")->number);
}

static const char *writer_of(const struct exchange *exchange, const struct member *speaker)
{
	if (speaker && speaker->seat && table_hides_names(exchange->table, exchange->member))
		return player_label(exchange->table, speaker, exchange->member);
	return speaker ? speaker->nick : NULL;
}

static json_t *post_json(const struct exchange *exchange, const struct post_row *post)
{
	const struct member *speaker = table_member(exchange->table, post->speaker_id);
	const struct message *message = post->message;
	bool is_notice = message && !text_starts(message->id, "talk.");
	const struct argument *text = message ? message_argument(message, "text") : NULL;
	const char *kind = is_notice                              ? "notice"
			   : message && post_is_unsigned(message) ? "unsigned"
								  : "post";

	return json_pack("{s:s, s:s?, s:I, s:I, s:o, s:o*, s:o}", "kind", kind, "from",
			 writer_of(exchange, speaker), "at", (json_int_t)post->at, "phase_id",
			 (json_int_t)post->phase_id, "text",
			 is_notice ? words_of(exchange, message)
				   : json_text(text ? text->text : ""),
			 "roll", is_notice ? roll_json(message) : NULL, "files",
			 files_json(message_files(exchange->arena, message)));
}

struct response api_list_posts(struct exchange *exchange)
{
	const struct table *table = exchange->table;
	const struct member *member = exchange->member;
	const char *name = exchange_query(exchange, "conversation");
	struct conversation conversation;

	if (!conversation_find(table, member, name ? name : TABLE_CONVERSATION, &conversation))
		return respond_not_found(exchange);

	struct db *db = exchange->transaction->db;
	struct listener listener = listener_of(table, member);
	struct progress_list progress = reading_progress(db, &listener);
	const char *asked = exchange_query(exchange, "through");
	int64_t count = 0, through = INT64_MAX;

	if (asked && !text_number(asked, 1, INT64_MAX, &through))
		return respond_problem(exchange, MHD_HTTP_BAD_REQUEST,
				       MESSAGE(exchange->arena, "api.bad-through"));
	FOR_EACH (each, progress)
		if (text_equal(each->conversation, conversation.name))
			count = each->posts;
	through = MIN(through, count);

	int64_t last = through < count ? reading_post_back(db, &listener, conversation.name,
							   count - through)
				       : table->row.event_count;
	struct post_range range = {listener.after, last + 1, POSTS_LISTED};
	struct post_rows posts = posts_load(db, table->row.id, conversation.name,
					    table_hearing(table, member), range);
	json_t *list = json_array();

	FOR_EACH (post, posts)
		json_array_append_new(list, post_json(exchange, post));
	return respond_json(
		exchange, MHD_HTTP_OK,
		json_in(exchange->arena, json_pack("{s:o, s:I}", "posts", list, "earlier",
						   (json_int_t)MAX(0, through - POSTS_LISTED))));
}
