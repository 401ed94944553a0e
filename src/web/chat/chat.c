#include "web/chat/chat.h"

#include "table/letters/past.h"
#include "web/chat/conversation_list.h"
#include "web/chat/talk_forms.h"

static void put_line(const struct chat *chat, json_t *object, const char *name,
		     const struct message *message)
{
	put_text(object, name, message_words(chat->exchange->arena, message, &chat->reader));
}

/* A row that counts votes has their number as `n`. */
static void put_votes(const struct chat *chat)
{
	const struct table *table = chat->exchange->table;
	struct sections counts = {0};

	if (table->row.stage == STAGE_RUNNING)
		counts = view_vote_counts(table->arena, table->game->views,
					  table_view(table, VIEWER_PUBLIC));
	put_flag(chat->values, "has_ballots", counts.count);
	FOR_EACH (section, counts) {
		json_t *ballot = put_item(chat->values, "ballots");

		put_line(chat, ballot, "heading", section->heading);
		FOR_EACH (row, section->rows) {
			const struct argument *votes = message_argument(row->value, "n");
			json_t *item = put_item(ballot, "rows");

			put_line(chat, item, "label", row->label);
			put_line(chat, item, "value", row->value);
			put_count(item, "votes", votes ? votes->number : 0);
			if (votes)
				put_flag(chat->values, "has_votes", true);
		}
	}
}

static void put_game(const struct chat *chat)
{
	const struct table *table = chat->exchange->table;
	bool is_over = table->row.stage == STAGE_OVER;

	put_text(chat->values, "game", table->row.name);
	put_text(chat->values, "path",
		 text_format(table->arena, "%s/games/%s", chat->exchange->frame.root,
			     table->row.name));
	put_text(chat->values, "part", role_names[chat->exchange->member->role]);
	json_object_set_new(chat->values, "phase", json_integer(table->row.phase_id));
	put_line(chat, chat->values, "phase_title",
		 is_over ? MESSAGE(table->arena, "web.chat.over")
			 : past_phase_title(table, table->row.phase_id));
	put_count(chat->values, "due",
		  is_over || table->row.clock.paused_at ? 0 : (int64_t)table->row.clock.deadline);
}

struct chat *chat_open(const struct exchange *exchange, const char *conversation)
{
	struct arena *arena = exchange->arena;
	const struct table *table = exchange->table;
	const struct member *member = exchange->member;
	struct chat *chat = NEW(arena, struct chat);
	json_t *values = json_in(arena, json_object());

	*chat = (struct chat){
		exchange,
		.listener = listener_of(table, member),
		.reader = table_reader(table, member),
		.values = values,
	};
	chat->reader.seat = member->seat;
	if (!conversation_find(table, member, conversation, &chat->open))
		return NULL;
	chat->progress = conversation_list_put(values, table, member, &chat->open, &chat->reader);
	put_game(chat);
	put_votes(chat);
	put_text(values, "name", conversation);
	put_text(values, "query",
		 text_format(arena, "as=%s&in=%s", role_names[member->role],
			     url_argument(arena, conversation)));
	put_line(chat, values, "title", chat->open.title);
	put_line(chat, values, "who_reads", chat->open.who_reads);
	put_text(values, "readers", readers_write(arena, chat->open.readers));
	put_flag(values, "is_closed", audience_is_empty(chat->open.readers.audience));
	put_flag(values, "is_private", chat->open.kind != CONVERSATION_TABLE);
	put_flag(values, "has_no_names",
		 conversation_is_unsigned(conversation) ||
			 chat->open.kind == CONVERSATION_UNSIGNED_IN);
	put_flag(values, "may_write_in_private", table_press(table) >= PRESS_PRIVATE);
	talk_forms_put(values, table, member, &chat->open, &chat->reader);
	put_count(values, "post_count", chat->progress.posts);
	put_count(values, "read", chat->progress.posts - chat->progress.unread);
	put_text(values, "stamp", stamp_of(arena, json_write(arena, values)));
	return chat;
}

void chat_put_box(struct chat *chat, const json_t *draft)
{
	if (chat->exchange->member->role == ROLE_WATCHER)
		return;

	json_t *box = json_pack("{s:O, s:O}", "talk_phase", json_object_get(chat->values, "phase"),
				"talk_readers", json_object_get(chat->values, "readers"));

	json_object_update_existing(box, (json_t *)draft);
	put_text(box, "talk", json_text_at(draft, "talk"));
	json_object_set_new(chat->values, "box", box);
}

int64_t chat_event_at(const struct chat *chat, int64_t place)
{
	if (place < 1 || place >= chat->progress.posts)
		return chat->exchange->table->row.event_count;
	return reading_post_back(chat->exchange->transaction->db, &chat->listener, chat->open.name,
				 chat->progress.posts - place);
}

void chat_mark_read(const struct chat *chat, int64_t place)
{
	if (chat->progress.unread && place > chat->progress.posts - chat->progress.unread)
		reading_mark(chat->exchange->transaction->db, &chat->listener, chat->open.name,
			     chat_event_at(chat, place));
}
